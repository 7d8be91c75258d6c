-- Schema version 1. docs/reference.md describes it. A released migration never changes: add 2.sql.
--
-- A candidate is two columns: `ordering`, and `options`, the allocator options that differ from
-- RyuJIT's, such as 'loop-awareness=on', or ''. Ratios are lower for better code, and NULL where
-- undefined. Times are UTC, and hashes 16 hexadecimal digits.

CREATE TABLE nights (
    id INTEGER PRIMARY KEY,
    command TEXT NOT NULL,
    settings_hash TEXT NOT NULL,
    started TEXT NOT NULL,
    finished TEXT
);

CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    night INTEGER REFERENCES nights,    -- NULL for a lone `tune`
    config TEXT NOT NULL,               -- its name
    config_path TEXT NOT NULL,          -- absolute
    config_text TEXT NOT NULL,
    corpus_paths TEXT NOT NULL,         -- what --corpus put in place of the config's, one a line
    command TEXT NOT NULL,              -- reproduces the search
    target TEXT NOT NULL,               -- '' for an outside evaluator that names none
    evaluator TEXT NOT NULL,            -- builtin, command or superpmi
    letters INTEGER NOT NULL,
    strategy TEXT NOT NULL,
    seed INTEGER NOT NULL,
    budget INTEGER NOT NULL,
    objective TEXT NOT NULL,
    corpus_hash TEXT NOT NULL,
    target_hash TEXT NOT NULL,
    allocator_version INTEGER NOT NULL, -- 0 for an outside evaluator
    score_hash TEXT NOT NULL,           -- runs that share it share their evaluations
    settings_hash TEXT NOT NULL,        -- an unfinished run resumes only under the same one
    is_noisy INTEGER NOT NULL,
    started TEXT NOT NULL,
    finished TEXT,
    seconds REAL NOT NULL,              -- spent searching
    evaluations INTEGER NOT NULL,
    stop_reason TEXT,                   -- budget, stagnation, exhausted or time; NULL until then
    error TEXT,                         -- why the last attempt ended early
    checked INTEGER NOT NULL,           -- candidates that the checker saw
    check_failures INTEGER NOT NULL,    -- and those it rejected
    second_evaluator TEXT,              -- what confirmed the finalists, in two-stage mode
    agreement REAL,                     -- Spearman's correlation of the two stages
    verdict TEXT,                       -- candidate, keep or inconclusive
    reason TEXT,
    is_pruned INTEGER NOT NULL
);
CREATE INDEX runs_by_score_hash ON runs (score_hash);

-- Earlier winners that the search started from, fixed when the run began.
CREATE TABLE seeds (
    run INTEGER NOT NULL REFERENCES runs,
    position INTEGER NOT NULL,
    ordering TEXT NOT NULL,
    options TEXT NOT NULL,
    PRIMARY KEY (run, position)
) WITHOUT ROWID;

CREATE TABLE generations (
    run INTEGER NOT NULL REFERENCES runs,
    number INTEGER NOT NULL,
    phase TEXT NOT NULL,
    evaluations INTEGER NOT NULL,       -- so far
    best REAL,                          -- fitness, so far
    median REAL,
    diversity REAL,                     -- 0 if all are alike, near 1 if they are random
    PRIMARY KEY (run, number)
) WITHOUT ROWID;

-- What the search was told, on training methods alone. No two orderings are equivalent.
CREATE TABLE evaluations (
    run INTEGER NOT NULL REFERENCES runs,
    ordering TEXT NOT NULL,
    options TEXT NOT NULL,
    generation INTEGER NOT NULL,
    fitness REAL NOT NULL,              -- the objective with its penalties; Inf if ruled out
    train REAL,                         -- the geometric mean of ratios to the default
    failed INTEGER NOT NULL,            -- methods
    is_checked INTEGER NOT NULL,
    is_estimate INTEGER NOT NULL,       -- it lost a race, so saw only some of the methods
    failure TEXT,
    PRIMARY KEY (run, ordering, options)
) WITHOUT ROWID;

-- The orderings that a run reports, against the default. Roles: default, incumbent, found (the
-- search's best), winner, and portable (the best that needs no patch to RyuJIT and no option).
CREATE TABLE picks (
    run INTEGER NOT NULL REFERENCES runs,
    role TEXT NOT NULL,
    ordering TEXT NOT NULL,
    options TEXT NOT NULL,
    fitness REAL,
    train REAL,
    holdout REAL,
    origin TEXT NOT NULL,               -- search, config, second stage, or another config's name
    PRIMARY KEY (run, role)
) WITHOUT ROWID;

-- The moves that lead from the default to the winner, the most gainful first.
CREATE TABLE ablation (
    run INTEGER NOT NULL REFERENCES runs,
    step INTEGER NOT NULL,
    move TEXT NOT NULL,                 -- in words
    ordering TEXT NOT NULL,             -- after the move
    options TEXT NOT NULL,
    fitness REAL,
    train REAL,
    PRIMARY KEY (run, step)
) WITHOUT ROWID;

-- Each corpus of a run, and the winner against the incumbent on its held-out methods.
CREATE TABLE corpora (
    run INTEGER NOT NULL REFERENCES runs,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    weight REAL NOT NULL,
    evaluator TEXT NOT NULL,
    stage INTEGER NOT NULL,             -- 1 or 2; the last stage decides the run's verdict
    origin TEXT NOT NULL,               -- where the methods came from, one source a line
    hash TEXT NOT NULL,                 -- of the methods
    evaluator_hash TEXT NOT NULL,       -- of all that their scores depend on
    instructions INTEGER NOT NULL,
    train_methods INTEGER NOT NULL,
    holdout_methods INTEGER NOT NULL,
    sealed_methods INTEGER NOT NULL,
    groups INTEGER NOT NULL,            -- of related methods, among those judged
    ratio REAL,                         -- the geometric mean, and its 95% interval
    ratio_low REAL,
    ratio_high REAL,
    total REAL,                         -- the weighted total, and its 95% interval
    total_low REAL,
    total_high REAL,
    improved INTEGER NOT NULL,
    same INTEGER NOT NULL,
    regressed INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    instructions_before INTEGER NOT NULL, -- in the final code; 0 for an outside evaluator
    instructions_after INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (run, position)
) WITHOUT ROWID;

-- Names: failures, mean, total, p99, hot and worst_target. Values and limits are ratios to the
-- incumbent, but for failures, which is a count.
CREATE TABLE gates (
    run INTEGER NOT NULL REFERENCES runs,
    corpus INTEGER NOT NULL,            -- a position in corpora
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    value REAL,
    bound REAL NOT NULL,
    outcome TEXT NOT NULL,              -- passed, failed, or unsure: the interval spans the bound
    detail TEXT NOT NULL,               -- in words
    PRIMARY KEY (run, corpus, position)
) WITHOUT ROWID;

-- Training and held-out methods. A score is NULL where the method failed. The other columns are the
-- winner's share of the score less the incumbent's, and NULL for an outside evaluator.
CREATE TABLE method_scores (
    run INTEGER NOT NULL REFERENCES runs,
    corpus INTEGER NOT NULL,
    method INTEGER NOT NULL,
    name TEXT NOT NULL,
    part TEXT NOT NULL,                 -- train or holdout
    weight REAL NOT NULL,
    size INTEGER NOT NULL,              -- in instructions, before allocation; 0 if unknown
    default_score REAL,
    incumbent_score REAL,
    winner_score REAL,
    instructions REAL,
    spills REAL,
    reloads REAL,
    folded REAL,
    copies REAL,
    resolution REAL,
    saves REAL,
    PRIMARY KEY (run, corpus, method)
) WITHOUT ROWID;

-- The incumbent's allocation beside the winner's, for the held-out methods that changed most.
CREATE TABLE listings (
    run INTEGER NOT NULL REFERENCES runs,
    corpus INTEGER NOT NULL,
    method INTEGER NOT NULL,
    name TEXT NOT NULL,
    ratio REAL NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (run, corpus, method)
);

-- Two-stage mode: training ratios to the default, under both evaluators.
CREATE TABLE stage_scores (
    run INTEGER NOT NULL REFERENCES runs,
    position INTEGER NOT NULL,
    ordering TEXT NOT NULL,
    options TEXT NOT NULL,
    is_finalist INTEGER NOT NULL,       -- the rest were chosen for their varied quality
    first REAL,
    second REAL,
    PRIMARY KEY (run, position)
) WITHOUT ROWID;

CREATE TABLE night_failures (
    night INTEGER NOT NULL REFERENCES nights,
    position INTEGER NOT NULL,
    config TEXT NOT NULL,
    error TEXT NOT NULL,
    PRIMARY KEY (night, position)
) WITHOUT ROWID;

-- The winner of run `source` on the config of run `run`, both of one night, against the default.
CREATE TABLE cross_scores (
    run INTEGER NOT NULL REFERENCES runs,
    source INTEGER NOT NULL REFERENCES runs,
    ordering TEXT NOT NULL,
    options TEXT NOT NULL,
    train REAL,
    holdout REAL,
    holdout_to_incumbent REAL,
    PRIMARY KEY (run, source)
) WITHOUT ROWID;

-- The one ordering for all of a night's configs, chosen on training methods by its mean or its
-- worst ratio to the default.
CREATE TABLE shared_picks (
    night INTEGER NOT NULL REFERENCES nights,
    criterion TEXT NOT NULL,            -- mean or worst
    ordering TEXT NOT NULL,
    options TEXT NOT NULL,
    train REAL,                         -- the mean, or the worst, over configs
    holdout REAL,
    PRIMARY KEY (night, criterion)
) WITHOUT ROWID;

-- Each look at the sealed part of a corpus, against the incumbent.
CREATE TABLE confirmations (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    config TEXT NOT NULL,
    corpus TEXT NOT NULL,
    corpus_hash TEXT NOT NULL,
    ordering TEXT NOT NULL,
    options TEXT NOT NULL,
    incumbent TEXT NOT NULL,
    ratio REAL,
    ratio_low REAL,
    ratio_high REAL,
    verdict TEXT NOT NULL,
    reason TEXT NOT NULL
);

-- What an outside program printed, kept because asking again is dear.
CREATE TABLE measurements (
    evaluator_hash TEXT NOT NULL,       -- of the program, its inputs and its options
    ordering TEXT NOT NULL,
    options TEXT NOT NULL,
    repeat INTEGER NOT NULL,
    at TEXT NOT NULL,
    scores BLOB NOT NULL,               -- a little-endian double for each method; NaN if it failed
    failure TEXT,                       -- the cause, with the program's standard error
    PRIMARY KEY (evaluator_hash, ordering, options, repeat)
);

-- Explanations

CREATE TABLE explanations (
    run INTEGER PRIMARY KEY REFERENCES runs,
    summary TEXT NOT NULL,              -- says so if nothing beats the baseline: then no rules
    grammar TEXT NOT NULL,
    threshold REAL,                     -- winners have this fitness or less
    margin REAL,
    winners INTEGER NOT NULL,
    losers INTEGER NOT NULL,
    near_misses INTEGER NOT NULL,
    fresh INTEGER NOT NULL
);

CREATE TABLE explanation_rules (
    run INTEGER NOT NULL REFERENCES runs,
    kind TEXT NOT NULL,                 -- winners, losers or plain
    rung INTEGER NOT NULL,              -- 0 is the simplest
    chosen INTEGER NOT NULL,            -- one of each kind is
    regex TEXT NOT NULL,
    sentence TEXT NOT NULL,
    cost INTEGER NOT NULL,              -- in clauses; for a plain regex, in letters and operators
    is_minimal INTEGER NOT NULL,        -- nothing cheaper fits as well
    fitted_accuracy REAL,
    accuracy REAL,                      -- from here on, on fresh orderings
    precision REAL,
    recall REAL,
    majority REAL,
    matched INTEGER NOT NULL,
    unmatched INTEGER NOT NULL,
    difference REAL,                    -- mean fitness, matching less not, and its 95% interval
    difference_low REAL,
    difference_high REAL,
    PRIMARY KEY (run, kind, rung)
) WITHOUT ROWID;

-- Policies

CREATE TABLE policies (
    run INTEGER PRIMARY KEY REFERENCES runs,
    single_train REAL,
    single_holdout REAL,
    tree_train REAL,
    tree_holdout REAL,
    portable_train REAL,
    portable_holdout REAL,
    headroom_train REAL,
    headroom_holdout REAL,
    pool_size INTEGER NOT NULL,
    versus_low REAL,
    versus_high REAL
);

CREATE TABLE policy_nodes (
    run INTEGER NOT NULL REFERENCES runs,
    node INTEGER NOT NULL,
    feature TEXT,                       -- NULL at a leaf
    threshold INTEGER,
    low INTEGER,
    high INTEGER,
    ordering TEXT,
    options TEXT,
    portable_ordering TEXT,
    portable_options TEXT,
    train_methods INTEGER,
    holdout_methods INTEGER,
    holdout REAL,
    single_holdout REAL,
    PRIMARY KEY (run, node)
) WITHOUT ROWID;

-- Views

CREATE VIEW winners AS
SELECT runs.id AS run, night, config, target, started, ordering, options, train, holdout, verdict,
       reason
FROM runs JOIN picks ON picks.run = runs.id AND role = 'winner';

CREATE VIEW method_changes AS
SELECT method_scores.run, corpora.name AS corpus, method_scores.name AS method, part,
       incumbent_score, winner_score, winner_score / incumbent_score AS ratio,
       spills, reloads, folded, copies, resolution, saves
FROM method_scores JOIN corpora ON corpora.run = method_scores.run AND position = corpus
WHERE winner_score IS NOT incumbent_score;

CREATE VIEW cross_matrix AS
SELECT scored.night, tuned.config AS tuned_on, scored.config AS scored_on, ordering, options, train,
       holdout, rank() OVER (PARTITION BY run ORDER BY holdout NULLS LAST) AS place
FROM cross_scores JOIN runs AS scored ON scored.id = run JOIN runs AS tuned ON tuned.id = source;
