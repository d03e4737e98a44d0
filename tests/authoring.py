"""Exercise files, written for one test."""

from pathlib import Path


def write_exercise(*parts, params="n = { from = 3, to = 40 }", top="", name="own.toml"):
    tables = "".join(f"[[parts]]\n{part}\n" for part in parts)
    Path(name).write_text(f'title = "T"\n{top}\n[params]\n{params}\n{tables}', encoding="utf-8")
    return name


def asking(prompt, key="n", more=""):
    return f"prompt = '''{prompt} '''\nkey = \"{key}\"\n{more}"
