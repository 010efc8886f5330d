"""Makes typer's commands read their arguments, and print their help, as kubectl's do."""

import re
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from hedgerow.cli.flags import FLAGS, ConnectionFlag

_VALUE_NAMES = {"int": "NUMBER", "int range": "NUMBER", "file": "FILE", "directory": "DIR", "path": "PATH"}
_ABOUT_FLAGS = "It also takes kubectl's connection flags, such as -n and --context, which `hedgerow help` lists."
# An option of typer's either needs a value or takes none, and that of --dry-run may be left out.
_DRY_RUNS = {"--dry-run": ["--dry-run=client"], "--dry-run=none": []}


class Command(TyperCommand):
    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        for parameter in self.params:
            parameter.metavar = parameter.metavar or _value_name(parameter)
            if parameter.type.name.startswith("int"):
                parameter.type.name = "number"
        if getattr(self.callback, "is_connected", False):
            self.params += map(ConnectionFlag, FLAGS)
            self.epilog = _ABOUT_FLAGS

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, _respelled(args, self.params))

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [piece.strip("{}") for piece in super().collect_usage_pieces(ctx)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        _write_own_parameters(ctx, formatter)


class Group(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.params += map(ConnectionFlag, FLAGS)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, _respelled(args, self.params))

    def format_options(self, ctx: Any, formatter: Any) -> None:
        _write_own_parameters(ctx, formatter)
        self.format_commands(ctx, formatter)


def like_kubectl(app: typer.Typer) -> typer.Typer:
    app.info.cls = Group
    for command in app.registered_commands:
        command.cls = Command
    for group in app.registered_groups:
        like_kubectl(group.typer_instance or typer.Typer())
    return app


def _respelled(args: list[str], parameters: list[Any]) -> list[str]:
    """typer would take the value of -n=shop to begin with the equals sign."""
    spellings = _DRY_RUNS if any(map(has_optional_value, parameters)) else {}
    short = tuple(f"{name}=" for parameter in parameters for name in parameter.opts if re.fullmatch(r"-\w", name))
    end, words = args.index("--") if "--" in args else len(args), []
    for typed in args[:end]:
        words += typed.split("=", 1) if typed.startswith(short) else spellings.get(typed, [typed])
    return words + args[end:]


def has_optional_value(parameter: Any) -> bool:
    return "--dry-run" in parameter.opts and not parameter.is_flag


def _value_name(parameter: Any) -> str:
    choices = "|".join(getattr(choice, "value", choice) for choice in getattr(parameter.type, "choices", ()))
    if parameter.param_type_name == "argument":
        return choices or str(parameter.name).upper()
    return choices or _VALUE_NAMES.get(parameter.type.name) or parameter.opts[0].rpartition("-")[2].upper()


def _write_own_parameters(ctx: Any, formatter: Any) -> None:
    own = [parameter for parameter in ctx.command.get_params(ctx) if not isinstance(parameter, ConnectionFlag)]
    for title, kind in (("Arguments", "argument"), ("Options", "option")):
        rows = [_help_row(parameter, ctx) for parameter in own if parameter.param_type_name == kind]
        if any(rows):
            with formatter.section(title):
                formatter.write_dl([row for row in rows if row])


def _help_row(parameter: Any, ctx: Any) -> tuple[str, str] | None:
    row: tuple[str, str] | None = parameter.get_help_record(ctx)
    if row and has_optional_value(parameter):
        return f"--dry-run[={parameter.metavar}]", row[1]
    if row and hasattr(parameter.type, "min"):  # typer would add a formula, and a refusal states the range
        return row[0], parameter.help or ""
    return row
