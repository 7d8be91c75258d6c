-- Schema version 2. The tables policies and policy_nodes keep the decision trees of version 1, and
-- gain no rows.

-- A search for a policy is a run of its own, which extends the config's search for an ordering.
ALTER TABLE runs ADD COLUMN extends INTEGER REFERENCES runs;
ALTER TABLE runs ADD COLUMN next TEXT;      -- what to do about the verdict
ALTER TABLE runs ADD COLUMN policy TEXT;    -- the winner as a policy file, in an extending run

-- `fitness` also weighs the chance of passing the gates.
ALTER TABLE evaluations ADD COLUMN objective REAL;
UPDATE evaluations SET objective = fitness;

-- Of the roles winner and portable. Version 1 judged a portable pick only if it was the winner.
ALTER TABLE picks ADD COLUMN verdict TEXT;
ALTER TABLE picks ADD COLUMN reason TEXT;
UPDATE picks SET (verdict, reason) = (SELECT verdict, reason FROM runs WHERE id = run)
WHERE role IN ('winner', 'portable')
  AND (run, ordering, options) IN (SELECT run, ordering, options FROM picks WHERE role = 'winner');

-- Where a corpus holds the score of its JIT's own allocation. Ratios are of held-out methods.
ALTER TABLE method_scores ADD COLUMN jit_score REAL;
ALTER TABLE corpora ADD COLUMN incumbent_to_jit REAL;
ALTER TABLE corpora ADD COLUMN winner_to_jit REAL;

-- Ratios to the default when each method takes whichever of several orderings suits it best.
CREATE TABLE ordering_sets (
    run INTEGER NOT NULL REFERENCES runs,
    position INTEGER NOT NULL,
    size INTEGER NOT NULL,
    orderings TEXT,                     -- one a line, the incumbent first; NULL for the headroom
    train REAL,
    holdout REAL,
    PRIMARY KEY (run, position)
) WITHOUT ROWID;

-- Each mechanism and feature of a winning policy, on held-out methods, the most needed first.
CREATE TABLE traits (
    run INTEGER NOT NULL REFERENCES runs,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,                 -- mechanism or feature
    summary TEXT NOT NULL,
    alone REAL,                         -- the default with only this, over the default
    left_out REAL,                      -- the policy over the policy without this
    regressed INTEGER NOT NULL,         -- methods that it makes worse within the policy
    worst REAL,                         -- and the worst one's ratio
    seconds REAL,                       -- that it adds to each second of the default's allocating
    method TEXT,                        -- one that it helps, before and after
    listing TEXT,
    PRIMARY KEY (run, position)
) WITHOUT ROWID;

DROP VIEW winners;
CREATE VIEW winners AS
SELECT runs.id AS run, night, config, target, started, ordering, options, train, holdout,
       runs.verdict, runs.reason
FROM runs JOIN picks ON picks.run = runs.id AND role = 'winner' WHERE extends IS NULL;

CREATE VIEW extended_winners AS
SELECT runs.id AS run, extends, night, config, target, started, policy, train, holdout,
       runs.verdict, runs.reason
FROM runs JOIN picks ON picks.run = runs.id AND role = 'winner' WHERE extends NOT NULL;

-- What `measure` found. A batch is the builds that were compared: clang's, the incumbent's, others.
CREATE TABLE builds (
    batch INTEGER NOT NULL,
    position INTEGER NOT NULL,
    at TEXT NOT NULL,
    config TEXT NOT NULL,
    name TEXT NOT NULL,
    ordering TEXT NOT NULL,             -- of no meaning in clang's row
    options TEXT NOT NULL,
    failure TEXT,                       -- with one, all figures are NULL
    log TEXT,
    methods REAL,
    fallbacks REAL,
    instructions REAL,
    data_references REAL,
    code_bytes REAL,
    seconds REAL,
    time_to_clang REAL,
    time_to_clang_low REAL,
    time_to_clang_high REAL,
    time_to_incumbent REAL,
    time_to_incumbent_low REAL,
    time_to_incumbent_high REAL,
    PRIMARY KEY (batch, position)
) WITHOUT ROWID;

-- Picks whose verdict takes a measurement into account, with what the model alone had said.
CREATE TABLE measured_picks (
    run INTEGER NOT NULL REFERENCES runs,
    role TEXT NOT NULL,
    batch INTEGER,                      -- NULL until one succeeds
    verdict TEXT NOT NULL,
    reason TEXT NOT NULL,
    next TEXT,
    PRIMARY KEY (run, role)
) WITHOUT ROWID;

-- Where `backend` is set, a rule's cost is in letters, and each rule for losers is a chosen term.
ALTER TABLE explanations ADD COLUMN backend TEXT;
ALTER TABLE explanations ADD COLUMN device TEXT;
ALTER TABLE explanations ADD COLUMN exact_up_to INTEGER NOT NULL DEFAULT 0;
ALTER TABLE explanations ADD COLUMN baseline REAL;      -- its fitness
ALTER TABLE explanations ADD COLUMN r_squared REAL;     -- of the terms, on fresh orderings
ALTER TABLE explanations ADD COLUMN drawn INTEGER NOT NULL DEFAULT 0;  -- from the rule's matches
ALTER TABLE explanations ADD COLUMN drawn_winners REAL; -- as a share
ALTER TABLE explanations ADD COLUMN drawn_median REAL;
ALTER TABLE explanations ADD COLUMN drawn_worst REAL;
ALTER TABLE explanation_rules ADD COLUMN effect REAL;   -- the share that a term adds to fitness
