-- A study as schema version 1 wrote it. Never edit this file: users hold studies like it.
PRAGMA application_id = 1397126515;
PRAGMA user_version = 1;
CREATE TABLE study (
    responses INTEGER NOT NULL,
    minutes REAL NOT NULL,
    tasks_per_worker INTEGER,
    completion_code TEXT,
    owner_secret TEXT NOT NULL,
    join_token TEXT NOT NULL
);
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
CREATE TABLE assignments (
    id INTEGER PRIMARY KEY,
    task INTEGER NOT NULL REFERENCES tasks,
    worker TEXT NOT NULL REFERENCES workers,
    expires REAL NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('open', 'answered', 'skipped')),
    UNIQUE (task, worker)
);
CREATE INDEX assignments_by_worker ON assignments (worker);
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
INSERT INTO study VALUES (3, 20, 10, 'C0DE', 'the-secret', 'the-token');
INSERT INTO pairs VALUES
    (1, '"dam"', '["The dam opened in May.", "The old dam opened."]', '["The old dam opened.", "The dam opened in May."]', '{"cluster": "water"}', 'accepted'),
    (2, '7', '["It rained.", "It snowed."]', '["It rained.", "It snowed."]', '{}', 'rejected'),
    (3, '"bus"', '["A bus came.", "A bus left."]', '["A bus came.", "A bus left."]', '{}', 'pending');
INSERT INTO tasks VALUES (1, 1, 'intersection'), (2, 1, 'union'), (3, 2, 'union'), (4, 3, 'union');
INSERT INTO workers VALUES ('p1', 'the-session');
INSERT INTO assignments VALUES (1, 1, 'p1', 1790000000, 'answered'), (2, 2, 'p1', 1790000100, 'open');
INSERT INTO responses VALUES
    (1, 1, 'p1', 'The dam opened.', 0, 'site', NULL, '[]', 1789999000, 0),
    (2, 1, '', 'The old dam opened in May.', 0, 'mturk', NULL, '["wrong_task"]', 1789999100, 0),
    (3, 1, 'A9', 'Spam.', 0, 'mturk', 'X1', '[]', 1789999100, 1);
INSERT INTO verdicts VALUES (1, 1, 'a', 'correct'), (2, 2, 'a', 'wrong_task'), (3, 1, 'b', 'lexical');
INSERT INTO ratings VALUES (1, 1, 'a', 'easy');
