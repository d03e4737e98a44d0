"""The tables of a student's progress, and the way up to them from what 0.1.0 stored."""

import json
import re
import sqlite3
from functools import cache, partial
from pathlib import Path, PureWindowsPath

from exercises.compiled import OWN_FILES
from exercises.library import Library
from exercises.loading import id_of, read_exercise
from exercises.variant import param_texts
from grader import BadInput

FORMAT = 2

_SINCE_FORMAT_2 = """
CREATE INDEX IF NOT EXISTS proofs ON results (exercise, part) WHERE is_proof;
CREATE TABLE IF NOT EXISTS reviews (exercise TEXT PRIMARY KEY, due TEXT, card TEXT, sitting INTEGER)
"""
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS sittings (
    id INTEGER PRIMARY KEY, exercise TEXT, params TEXT, is_exam INTEGER,
    source TEXT, orders TEXT);
CREATE INDEX IF NOT EXISTS sittings_by_variant ON sittings (exercise, params);
CREATE TABLE IF NOT EXISTS moves (
    sitting INTEGER, turn INTEGER, part TEXT, edition TEXT, act TEXT, text TEXT,
    at TEXT, PRIMARY KEY (sitting, turn));
CREATE TABLE IF NOT EXISTS results (
    id INTEGER PRIMARY KEY, sitting INTEGER, exercise TEXT, part TEXT, score REAL,
    is_proof INTEGER, at TEXT, UNIQUE (sitting, part));
CREATE INDEX IF NOT EXISTS results_by_exercise ON results (exercise, id);
CREATE TABLE IF NOT EXISTS mistakes (
    exercise TEXT, part TEXT, id TEXT, sitting INTEGER, clean_runs INTEGER,
    PRIMARY KEY (exercise, part, id));
{_SINCE_FORMAT_2};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
# Format 1 named an exercise by its bare id or its path, and its digests took in every word.
_FROM_FORMAT_1 = f"""
ALTER TABLE sittings ADD COLUMN source TEXT;
ALTER TABLE sittings ADD COLUMN orders TEXT;
UPDATE sittings SET source = exercise, orders = '{{}}', exercise = qualified(exercise);
ALTER TABLE results ADD COLUMN is_proof INTEGER;
ALTER TABLE results ADD COLUMN at TEXT;
UPDATE results SET exercise = qualified(exercise), is_proof = score = 1
    AND (SELECT is_drawn(source, params) FROM sittings WHERE id = sitting);
{_SINCE_FORMAT_2};
INSERT INTO reviews SELECT exercise, date(coalesce(max(moves.at), 'now'), '+2 days'), NULL, NULL
    FROM results LEFT JOIN moves USING (sitting) WHERE is_proof GROUP BY exercise;
UPDATE OR REPLACE mistakes SET exercise = qualified(exercise);
UPDATE moves SET edition = '';
PRAGMA user_version = 2
"""


def upgrade(db: sqlite3.Connection) -> None:
    """In one transaction, and only if another tutor has not just done it."""
    db.create_function("qualified", 1, cache(_qualified))
    db.create_function("is_drawn", 2, partial(_is_drawn, Library.bundled()))
    with db:
        db.execute("BEGIN IMMEDIATE")
        if db.execute("PRAGMA user_version").fetchone() == (1,):
            for statement in _FROM_FORMAT_1.split(";"):
                db.execute(statement)


def _qualified(source: str) -> str:
    if not re.search(r"[/\\]", source):
        return f"grpo/{source}"
    try:
        return read_exercise(Path(source)).qualified_id
    except BadInput:
        return f"{OWN_FILES}/{id_of(Path(PureWindowsPath(source).name))}"


def _is_drawn(library: Library, source: str, params: str) -> bool:
    defaults = library.load(source).grid.defaults if source in library.files else {}
    return bool(json.loads(params) != param_texts(defaults))
