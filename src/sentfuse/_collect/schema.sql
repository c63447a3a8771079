-- Version 1. `_UPGRADES` in study.py adds the rest, to new and stored studies alike.
CREATE TABLE study (
    responses INTEGER NOT NULL,
    minutes REAL NOT NULL,
    tasks_per_worker INTEGER,
    completion_code TEXT,
    owner_secret TEXT NOT NULL,
    join_token TEXT NOT NULL
);

-- `name`, `sentences` and `meta` are JSON. `key` is the same for the same sentences in any order.
CREATE TABLE pairs (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    key TEXT NOT NULL UNIQUE,
    sentences TEXT NOT NULL,
    meta TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('pending', 'accepted', 'rejected'))
);

CREATE TABLE tasks (
    id INTEGER PRIMARY KEY,
    pair INTEGER NOT NULL REFERENCES pairs,
    mode TEXT NOT NULL CHECK (mode IN ('intersection', 'union')),
    UNIQUE (pair, mode)
);

CREATE TABLE workers (
    name TEXT PRIMARY KEY,
    session TEXT NOT NULL UNIQUE
);

-- A task that was handed to a worker. It holds one of the task's places while it is open and not expired.
CREATE TABLE assignments (
    id INTEGER PRIMARY KEY,
    task INTEGER NOT NULL REFERENCES tasks,
    worker TEXT NOT NULL REFERENCES workers,
    expires REAL NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('open', 'answered', 'skipped')),
    UNIQUE (task, worker)
);
CREATE INDEX assignments_by_worker ON assignments (worker);

-- An imported file may name no worker. Then `worker` is empty, and `copy` tells equal texts apart.
-- `origin` is the response's id in the file that it came from. `flags` is a JSON list of warning codes.
CREATE TABLE responses (
    id INTEGER PRIMARY KEY,
    task INTEGER NOT NULL REFERENCES tasks,
    worker TEXT NOT NULL,
    text TEXT NOT NULL,
    copy INTEGER NOT NULL DEFAULT 0,
    source TEXT NOT NULL,
    origin TEXT,
    flags TEXT NOT NULL,
    received REAL NOT NULL,
    withdrawn INTEGER NOT NULL DEFAULT 0,
    UNIQUE (task, worker, text, copy)
);

CREATE TABLE verdicts (
    id INTEGER PRIMARY KEY,
    response INTEGER NOT NULL REFERENCES responses,
    judge TEXT NOT NULL,
    verdict TEXT NOT NULL,
    UNIQUE (response, judge)
);

CREATE TABLE ratings (
    id INTEGER PRIMARY KEY,
    task INTEGER NOT NULL REFERENCES tasks,
    judge TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    UNIQUE (task, judge)
);
