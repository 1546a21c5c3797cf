-- A logbook as release 1.0 wrote it. Never edit it: every later release must open it whole.
PRAGMA application_id = 1214344815;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,  -- the same on every board that the attempt is copied to
    date TEXT NOT NULL,
    event TEXT NOT NULL,  -- a key, as are player and variable
    name TEXT NOT NULL,
    player TEXT NOT NULL,
    variable TEXT NOT NULL,
    condition TEXT NOT NULL,
    lids INTEGER NOT NULL,
    rule TEXT NOT NULL,
    outcome TEXT NOT NULL,
    source TEXT NOT NULL,
    seconds REAL NOT NULL,
    move_count INTEGER,
    minimum INTEGER NOT NULL,
    start TEXT NOT NULL,
    goal TEXT NOT NULL,
    fouls INTEGER NOT NULL,
    hinted INTEGER NOT NULL,
    guided INTEGER NOT NULL,
    uncertain INTEGER NOT NULL,
    imported INTEGER NOT NULL,
    hidden INTEGER NOT NULL,
    outdone INTEGER NOT NULL DEFAULT 0,  -- the same nickname has done better on the same leaderboard
    simulated INTEGER AS (source = 'simulated') STORED,
    sound INTEGER AS (outcome = 'solved' AND NOT (guided OR uncertain OR hidden)) STORED,
    recorded INTEGER AS (sound AND rule = 'classic' AND NOT hinted) STORED,
    compared INTEGER AS (sound AND rule = 'classic' AND variable != '') STORED,
    ranked INTEGER AS (
        sound AND lids >= 3 AND move_count IS NOT NULL AND source IN ('sensed', 'simulated')
        AND NOT (hinted OR imported)
    ) STORED
);
INSERT INTO "attempts" VALUES(1,'h64acef700b419e4','2026-12-25 11:56:38','science fair','Zoë','zoë','hand','Left',3,'classic','solved','sensed',14.0,7,7,'AAA','CCC',0,0,0,0,0,0,0);
INSERT INTO "attempts" VALUES(2,'h2bef85f90a19f2d','2026-12-25 11:56:38','science fair','','','','',2,'classic','solved','simulated',3.0,3,3,'AA','CC',0,1,0,0,0,0,0);
INSERT INTO "attempts" VALUES(3,'h7179ca067b1f25a','2026-12-25 11:56:38','open day','=Rude','=rude','','',3,'classic','solved','sensed',21.0,7,7,'AAA','CCC',1,0,0,0,0,0,0);
INSERT INTO "attempts" VALUES(4,'hfd64059524be300','2026-12-25 11:56:38','open day','李明','李明','','',3,'classic','solved','manual',14.0,NULL,7,'AAA','CCC',0,0,0,0,0,1,0);
INSERT INTO "attempts" VALUES(5,'ha6eb3c5eead1b0e','2026-12-25 11:56:38','open day','','','','',1,'clockwise','abandoned','sensed',4.0,2,2,'A','C',0,0,0,0,0,0,0);
CREATE TABLE curves (
    simulated INTEGER, lids INTEGER, player TEXT, count INTEGER, latest INTEGER,
    PRIMARY KEY (simulated, lids, player)
) WITHOUT ROWID;
INSERT INTO "curves" VALUES(0,3,'=rude',1,3);
INSERT INTO "curves" VALUES(0,3,'zoë',1,1);
INSERT INTO "curves" VALUES(0,3,'李明',0,NULL);
CREATE TABLE events (key TEXT PRIMARY KEY, name TEXT NOT NULL, chosen INTEGER NOT NULL DEFAULT 0);
INSERT INTO "events" VALUES('science fair','Science fair',1);
INSERT INTO "events" VALUES('open day','Open day',2);
CREATE TABLE hidden_names (key TEXT PRIMARY KEY);
INSERT INTO "hidden_names" VALUES('=rude');
CREATE TABLE moves (
    attempt INTEGER NOT NULL REFERENCES attempts,
    number INTEGER NOT NULL,
    lid INTEGER NOT NULL,
    source INTEGER NOT NULL,
    target INTEGER NOT NULL,
    lifted REAL NOT NULL,
    landed REAL NOT NULL,
    PRIMARY KEY (attempt, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,1,1,0,2,0.0,2.0);
INSERT INTO "moves" VALUES(1,2,2,0,1,2.8,4.0);
INSERT INTO "moves" VALUES(1,3,1,2,1,5.2,6.0);
INSERT INTO "moves" VALUES(1,4,3,0,2,6.4,8.0);
INSERT INTO "moves" VALUES(1,5,1,1,0,8.8,10.0);
INSERT INTO "moves" VALUES(1,6,2,1,2,11.2,12.0);
INSERT INTO "moves" VALUES(1,7,1,0,2,12.4,14.0);
INSERT INTO "moves" VALUES(2,1,1,0,1,0.0,1.0);
INSERT INTO "moves" VALUES(2,2,2,0,2,1.4,2.0);
INSERT INTO "moves" VALUES(2,3,1,1,2,2.6,3.0);
INSERT INTO "moves" VALUES(3,1,1,0,2,0.0,3.0);
INSERT INTO "moves" VALUES(3,2,2,0,1,4.19999999999999928945e+00,6.0);
INSERT INTO "moves" VALUES(3,3,1,2,1,7.80000000000000071054e+00,9.0);
INSERT INTO "moves" VALUES(3,4,3,0,2,9.60000000000000142108e+00,12.0);
INSERT INTO "moves" VALUES(3,5,1,1,0,1.32000000000000010662e+01,15.0);
INSERT INTO "moves" VALUES(3,6,2,1,2,1.67999999999999971578e+01,18.0);
INSERT INTO "moves" VALUES(3,7,1,0,2,18.6,21.0);
INSERT INTO "moves" VALUES(5,1,1,0,1,0.0,2.0);
INSERT INTO "moves" VALUES(5,2,1,1,2,2.8,4.0);
CREATE TABLE tallies (
    simulated INTEGER, variable TEXT, lids INTEGER, condition TEXT,
    count INTEGER, fewest_moves INTEGER, mean_moves REAL, best REAL, worst REAL, median REAL,
    lower_quartile REAL, upper_quartile REAL, median_at_least REAL, median_at_most REAL,
    PRIMARY KEY (simulated, variable, lids, condition)
) WITHOUT ROWID;
INSERT INTO "tallies" VALUES(0,'',3,'',2,7,7.0,14.0,21.0,17.5,15.75,19.25,14.0,21.0);
INSERT INTO "tallies" VALUES(0,'hand',3,'Left',1,7,7.0,14.0,14.0,14.0,14.0,14.0,14.0,14.0);
CREATE TABLE variables (key TEXT PRIMARY KEY, name TEXT NOT NULL, conditions TEXT NOT NULL, chosen INTEGER NOT NULL);
INSERT INTO "variables" VALUES('hand','Hand','["Left", "Right"]',1);
CREATE TABLE vivas (id INTEGER PRIMARY KEY, date TEXT NOT NULL, marks TEXT NOT NULL);
INSERT INTO "vivas" VALUES(1,'2026-12-25 11:56:38','[["Why double, plus one?", true]]');
CREATE INDEX latest_event ON events (chosen);
CREATE INDEX shown ON attempts (id) WHERE NOT hidden;
CREATE INDEX not_shown ON attempts (id) WHERE hidden;
CREATE INDEX by_name ON attempts (player);
CREATE INDEX by_time ON attempts (simulated, lids, seconds, move_count) WHERE recorded;
CREATE INDEX by_condition ON attempts (simulated, lids, variable, condition, seconds, move_count) WHERE compared;
CREATE INDEX by_player ON attempts (simulated, lids, player, id) WHERE recorded;
CREATE INDEX by_rival ON attempts (simulated, lids, rule, event, player, move_count, fouls, seconds, outdone)
    WHERE ranked;
CREATE INDEX by_rank ON attempts (simulated, lids, rule, event, move_count, fouls, seconds)
    WHERE ranked AND NOT outdone;
CREATE INDEX by_latest ON curves (simulated, latest) WHERE count > 1;
COMMIT;
