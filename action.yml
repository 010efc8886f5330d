name: Hedgerow
description: Find what crosses Kubernetes namespaces without consent, or say what a pull request grants and withdraws.
branding: {icon: shield, color: green}

inputs:
  command:
    description: audit or diff.
    default: audit
  paths:
    description: The files and folders to read, one on each line.
    default: .
  base-revision:
    description: What diff compares with. In a pull request, the default is the target branch.
    default: HEAD^
  arguments:
    description: More flags, one on each line, such as --baseline=audit-baseline.json.
    default: ""

outputs:
  report:
    description: A file with what the command printed. For diff, that is Markdown for a comment.
    value: ${{ steps.run.outputs.report }}

runs:
  using: composite
  steps:
  - name: Install Hedgerow
    shell: bash
    # -I keeps Python from importing the modules of the repository under review.
    run: |
      python3 -I -m venv "$RUNNER_TEMP/hedgerow"
      "$RUNNER_TEMP/hedgerow/bin/pip" install --quiet --constraint "$GITHUB_ACTION_PATH/constraints.txt" "$GITHUB_ACTION_PATH"
  - name: Run Hedgerow
    id: run
    shell: bash
    env:
      COMMAND: ${{ inputs.command }}
      PATHS: ${{ inputs.paths }}
      BASE_REVISION: ${{ inputs.base-revision }}
      ARGUMENTS: ${{ inputs.arguments }}
    run: |
      paths=() flags=()
      case $COMMAND in
        audit) ;;
        diff) flags=(--offline --output=markdown "--base-revision=${BASE_REVISION:-HEAD^}") ;;
        *) echo "::error::The input command must be audit or diff."; exit 2 ;;
      esac
      while read -r line; do [ -z "$line" ] || paths+=("$line"); done <<< "$PATHS"
      while read -r line; do [ -z "$line" ] || flags+=("$line"); done <<< "$ARGUMENTS"
      report=$(mktemp "$RUNNER_TEMP/hedgerow-$COMMAND.XXXXXX")
      echo "report=$report" >> "$GITHUB_OUTPUT"
      copies=("$report")
      [ "$COMMAND" = audit ] || copies+=("$GITHUB_STEP_SUMMARY")
      # With no path at all, audit would read a cluster.
      "$RUNNER_TEMP/hedgerow/bin/hedgerow" "$COMMAND" "${flags[@]}" -- "${paths[@]:-.}" | tee -a "${copies[@]}"
