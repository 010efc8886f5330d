from hedgerow.operator.main import main

main()
