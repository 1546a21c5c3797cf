-- A logbook as release 1.1 wrote it. Never edit it: every later release must open it whole.
PRAGMA application_id = 1214344815;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE "attempts" (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,  -- the same on every board that the attempt is copied to
    date TEXT NOT NULL,
    event TEXT NOT NULL,  -- a key
    name TEXT NOT NULL,
    variable TEXT NOT NULL,  -- an investigation's key, or empty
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
    left_out TEXT NOT NULL DEFAULT '',  -- the student's reason
    batch INTEGER REFERENCES imports
);
INSERT INTO "attempts" VALUES(1,'h0939aa33c6a3bd2','2026-12-26 10:29:20','science fair','Zoë','','',3,'classic','solved','sensed',14.0,7,7,'AAA','CCC',0,0,0,0,0,0,'',NULL);
INSERT INTO "attempts" VALUES(2,'h7b5bbdac91e8cdf','2026-12-26 10:29:20','science fair','=Rude','','',3,'classic','solved','sensed',11.5,7,7,'AAA','CCC',1,0,0,0,0,0,'',NULL);
INSERT INTO "attempts" VALUES(3,'h371bbfb4aa6c897','2026-12-26 10:29:20','science fair','Kofi','','',4,'classic','solved','sensed',40.0,15,15,'AAAA','CCCC',0,0,0,0,0,1,'',NULL);
INSERT INTO "attempts" VALUES(4,'h194d17e817fd58e','2026-12-26 10:29:20','science fair','','','',3,'classic','abandoned','sensed',9.0,7,7,'AAA','CCC',0,1,0,0,0,0,'',NULL);
INSERT INTO "attempts" VALUES(5,'h0aa9dc54840f5bd','2026-12-26 10:29:20','विज्ञान मेला','आरव','','',3,'classic','solved','sensed',12.25,7,7,'AAA','CCC',0,0,0,0,0,0,'',NULL);
INSERT INTO "attempts" VALUES(6,'h190bcb62df2a77f','2026-12-26 10:29:20','विज्ञान मेला','Mei','','',3,'classic','solved','simulated',20.0,7,7,'AAA','CCC',0,0,1,0,0,0,'',NULL);
INSERT INTO "attempts" VALUES(7,'heb3c94f25008590','2026-12-26 10:29:20','विज्ञान मेला','Olek','','',3,'one-way','solved','sensed',45.0,30,14,'AAA','CCC',0,0,0,0,0,0,'',NULL);
INSERT INTO "attempts" VALUES(8,'hdc4f637ce804085','2026-12-26 10:29:20','विज्ञान मेला','Ada','first-move tip','Without the tip',4,'classic','solved','manual',52.0,23,15,'AAAA','CCCC',0,0,0,0,0,0,'',NULL);
INSERT INTO "attempts" VALUES(9,'h17bd4113192a2e9','2026-12-26 10:29:20','विज्ञान मेला','Ada','first-move tip','With the tip',4,'classic','solved','manual',41.0,15,15,'AAAA','CCCC',0,0,0,0,0,0,'',NULL);
INSERT INTO "attempts" VALUES(10,'ha47754cf39def33','2026-12-26 10:29:20','विज्ञान मेला','Ben','first-move tip','With the tip',4,'classic','solved','manual',47.0,17,15,'AAAA','CCCC',0,0,0,0,0,0,'',NULL);
INSERT INTO "attempts" VALUES(11,'h615d14983ef1f08','2026-12-26 10:29:20','विज्ञान मेला','Ben','first-move tip','Without the tip',4,'classic','solved','manual',49.0,19,15,'AAAA','CCCC',0,0,0,0,0,0,'',NULL);
INSERT INTO "attempts" VALUES(12,'h5521efa668dfc78','2026-03-14','विज्ञान मेला','मीरा','number of lids','',3,'classic','solved','imported',12.5,7,7,'AAA','CCC',0,0,0,0,1,0,'',1);
INSERT INTO "attempts" VALUES(13,'hb36b18e2ecce756','2026-03-14','विज्ञान मेला','मीरा','number of lids','',4,'classic','solved','imported',31.0,17,15,'AAAA','CCCC',0,0,0,0,1,0,'',1);
INSERT INTO "attempts" VALUES(14,'he0d6705e7c0fdd0','2026-03-14','विज्ञान मेला','मीरा','number of lids','',5,'classic','solved','imported',83.0,35,31,'AAAAA','CCCCC',0,0,0,0,1,0,'',1);
INSERT INTO "attempts" VALUES(15,'hc411b1159bcf2f8','2026-03-15','विज्ञान मेला','मीरा','number of lids','',5,'classic','solved','imported',70.0,33,31,'AAAAA','CCCCC',0,0,0,0,1,0,'not in sizes.csv',1);
INSERT INTO "attempts" VALUES(16,'h1c018c93b9bc605','','विज्ञान मेला','Ada','condition','Quiet',3,'classic','solved','imported',12.0,NULL,7,'AAA','CCC',0,0,0,0,1,0,'',3);
INSERT INTO "attempts" VALUES(17,'h6c9a20adde04f79','','विज्ञान मेला','Ada','condition','Music',3,'classic','solved','imported',14.0,NULL,7,'AAA','CCC',0,0,0,0,1,0,'',3);
INSERT INTO "attempts" VALUES(18,'h4bcab72437f7d57','','विज्ञान मेला','Ben','condition','Quiet',3,'classic','solved','imported',15.0,NULL,7,'AAA','CCC',0,0,0,0,1,0,'',3);
INSERT INTO "attempts" VALUES(19,'h7d7cea326e3e2ef','','विज्ञान मेला','Ben','condition','Music',3,'classic','solved','imported',19.0,NULL,7,'AAA','CCC',0,0,0,0,1,0,'',3);
INSERT INTO "attempts" VALUES(20,'he39cfdf0f3fe4e3','2026-12-26 10:29:21','विज्ञान मेला','Ada','hand','Right hand',3,'classic','solved','sensed',13.0,7,7,'AAA','CCC',0,0,0,0,0,0,'',NULL);
INSERT INTO "attempts" VALUES(21,'hcb45a53bb5fdeb9','2026-12-26 10:29:21','विज्ञान मेला','Ada','hand','Left hand',3,'classic','solved','sensed',17.0,7,7,'AAA','CCC',0,0,0,0,0,0,'',NULL);
INSERT INTO "attempts" VALUES(22,'hbbb1a6d69d004e7','2026-12-26 10:29:21','विज्ञान मेला','आरव','hand','Left hand',3,'classic','solved','manual',21.5,7,7,'AAA','CCC',0,0,0,0,0,0,'',NULL);
INSERT INTO "attempts" VALUES(23,'h1bda7dede0dae50','2026-12-26 10:29:21','विज्ञान मेला','आरव','hand','Right hand',3,'classic','solved','manual',15.0,NULL,7,'AAA','CCC',0,0,0,0,0,0,'',NULL);
INSERT INTO "attempts" VALUES(24,'h6da206c2ddc96f7','2026-12-26 10:29:21','विज्ञान मेला','Zoë','hand','Right hand',3,'classic','solved','sensed',16.0,7,7,'AAA','CCC',0,0,0,0,0,0,'',NULL);
INSERT INTO "attempts" VALUES(25,'h2f03032f2145dbf','2026-12-26 10:29:21','विज्ञान मेला','Zoë','hand','Left hand',3,'classic','solved','sensed',58.0,7,7,'AAA','CCC',0,0,0,0,0,0,'फ़ोन बजा',NULL);
INSERT INTO "attempts" VALUES(26,'h6651a59a97a1f09','2026-12-26 10:29:21','विज्ञान मेला','Zoë','hand','Left hand',3,'classic','solved','sensed',19.0,7,7,'AAA','CCC',0,0,0,0,0,0,'',NULL);
CREATE TABLE corrections (
    id INTEGER PRIMARY KEY,
    attempt INTEGER NOT NULL REFERENCES attempts,
    field TEXT NOT NULL,
    was,
    batch INTEGER REFERENCES imports
);
INSERT INTO "corrections" VALUES(1,3,'hidden',0,NULL);
INSERT INTO "corrections" VALUES(2,13,'uid','h6054c20852c4cf7',2);
INSERT INTO "corrections" VALUES(3,13,'variable','Number of lids',2);
INSERT INTO "corrections" VALUES(4,13,'seconds',310.0,2);
INSERT INTO "corrections" VALUES(5,15,'left_out','',2);
INSERT INTO "corrections" VALUES(6,22,'seconds',125.0,NULL);
INSERT INTO "corrections" VALUES(7,22,'move_count',9,NULL);
INSERT INTO "corrections" VALUES(8,23,'condition','Left hand',NULL);
INSERT INTO "corrections" VALUES(9,24,'name','Zoe',NULL);
INSERT INTO "corrections" VALUES(10,25,'left_out','',NULL);
CREATE TABLE events (key TEXT PRIMARY KEY, name TEXT NOT NULL, chosen INTEGER NOT NULL DEFAULT 0);
INSERT INTO "events" VALUES('science fair','Science fair',1);
INSERT INTO "events" VALUES('विज्ञान मेला','विज्ञान मेला',2);
CREATE TABLE hidden_names (key TEXT PRIMARY KEY);
INSERT INTO "hidden_names" VALUES('=rude');
CREATE TABLE imports (id INTEGER PRIMARY KEY, name TEXT NOT NULL, date TEXT NOT NULL);
INSERT INTO "imports" VALUES(1,'sizes.csv','2026-12-26 10:29:20');
INSERT INTO "imports" VALUES(2,'sizes.csv','2026-12-26 10:29:20');
INSERT INTO "imports" VALUES(3,'music.csv','2026-12-26 10:29:20');
CREATE TABLE "investigations" (key TEXT PRIMARY KEY, name TEXT NOT NULL, conditions TEXT NOT NULL, chosen INTEGER NOT NULL, plan TEXT NOT NULL DEFAULT '{}');
INSERT INTO "investigations" VALUES('first-move tip','First-move tip','["Without the tip", "With the tip"]',1,'{"measure": "moves", "people": ["Ada", "Ben"], "sizes": [4], "rounds": 1, "words": {"student": "\u092a\u094d\u0930\u093f\u092f\u093e", "question": "Does a tip help?", "prediction": "", "changed": "", "measured": "", "kept_same": "", "conclusion": "", "next_steps": ""}}');
INSERT INTO "investigations" VALUES('number of lids','Number of lids','[]',-1,'{"measure": "time", "people": [], "sizes": [3, 4, 5], "rounds": 1, "words": {"student": "", "question": "", "prediction": "", "changed": "", "measured": "", "kept_same": "", "conclusion": "", "next_steps": ""}}');
INSERT INTO "investigations" VALUES('condition','Condition','["Quiet", "Music"]',0,'{"measure": "time", "people": [], "sizes": [3, 4, 5], "rounds": 1, "words": {"student": "", "question": "", "prediction": "", "changed": "", "measured": "", "kept_same": "", "conclusion": "", "next_steps": ""}}');
INSERT INTO "investigations" VALUES('hand','Hand','["Right hand", "Left hand"]',2,'{"measure": "time", "people": ["Ada", "\u0906\u0930\u0935", "Zo\u00eb"], "sizes": [3, 4], "rounds": 2, "words": {"student": "\u092a\u094d\u0930\u093f\u092f\u093e", "question": "Is the left hand slower?", "prediction": "\u0939\u093e\u0901, \u092c\u093e\u092f\u093e\u0901 \u0939\u093e\u0925 \u0927\u0940\u092e\u093e \u0939\u094b\u0917\u093e", "changed": "The hand", "measured": "Seconds; to a tenth", "kept_same": "The lids, the \"table\"", "conclusion": "=It was slower for everyone.", "next_steps": "Try left-handed people."}}');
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
INSERT INTO "moves" VALUES(2,1,1,0,2,0.0,1.6428571428571427937e+00);
INSERT INTO "moves" VALUES(2,2,2,0,1,2.3,3.2857142857142855874e+00);
INSERT INTO "moves" VALUES(2,3,1,2,1,4.27142857142857135244e+00,4.92857142857142882519e+00);
INSERT INTO "moves" VALUES(2,4,3,0,2,5.25714285714285711748e+00,6.5714285714285711748e+00);
INSERT INTO "moves" VALUES(2,5,1,1,0,7.22857142857142864755e+00,8.21428571428571352441e+00);
INSERT INTO "moves" VALUES(2,6,2,1,2,9.2,9.85714285714285765038e+00);
INSERT INTO "moves" VALUES(2,7,1,0,2,1.01857142857142850549e+01,11.5);
INSERT INTO "moves" VALUES(3,1,1,0,1,0.0,2.66666666666666651863e+00);
INSERT INTO "moves" VALUES(3,2,2,0,2,3.73333333333333294845e+00,5.33333333333333303727e+00);
INSERT INTO "moves" VALUES(3,3,1,1,2,6.93333333333333357018e+00,8.0);
INSERT INTO "moves" VALUES(3,4,3,0,1,8.5333333333333332149e+00,1.06666666666666660741e+01);
INSERT INTO "moves" VALUES(3,5,1,2,0,1.17333333333333342805e+01,1.33333333333333321486e+01);
INSERT INTO "moves" VALUES(3,6,2,2,1,1.49333333333333317938e+01,16.0);
INSERT INTO "moves" VALUES(3,7,1,0,1,1.65333333333333314389e+01,1.86666666666666642981e+01);
INSERT INTO "moves" VALUES(3,8,4,0,2,1.97333333333333342807e+01,2.13333333333333321482e+01);
INSERT INTO "moves" VALUES(3,9,1,1,2,2.29333333333333300174e+01,24.0);
INSERT INTO "moves" VALUES(3,10,2,1,0,2.45333333333333314385e+01,2.66666666666666642973e+01);
INSERT INTO "moves" VALUES(3,11,1,2,0,2.77333333333333342807e+01,2.93333333333333321499e+01);
INSERT INTO "moves" VALUES(3,12,3,1,2,3.0933333333333330017e+01,32.0);
INSERT INTO "moves" VALUES(3,13,1,0,1,3.25333333333333314381e+01,3.4666666666666664299e+01);
INSERT INTO "moves" VALUES(3,14,2,0,2,3.57333333333333342802e+01,3.73333333333333285955e+01);
INSERT INTO "moves" VALUES(3,15,1,1,2,3.89333333333333300165e+01,40.0);
INSERT INTO "moves" VALUES(4,1,1,0,2,0.0,1.28571428571428580944e+00);
INSERT INTO "moves" VALUES(4,2,2,0,1,1.8,2.57142857142857161889e+00);
INSERT INTO "moves" VALUES(4,3,1,2,1,3.34285714285714341542e+00,3.85714285714285765038e+00);
INSERT INTO "moves" VALUES(4,4,3,0,2,4.11428571428571476786e+00,5.14285714285714323779e+00);
INSERT INTO "moves" VALUES(4,5,1,1,0,5.65714285714285836093e+00,6.42857142857142882519e+00);
INSERT INTO "moves" VALUES(4,6,2,1,2,7.2,7.71428571428571530077e+00);
INSERT INTO "moves" VALUES(4,7,1,0,2,7.97142857142857241825e+00,9.0);
INSERT INTO "moves" VALUES(5,1,1,0,2,0.0,1.75);
INSERT INTO "moves" VALUES(5,2,2,0,1,2.44999999999999973354e+00,3.5);
INSERT INTO "moves" VALUES(5,3,1,2,1,4.55,5.25);
INSERT INTO "moves" VALUES(5,4,3,0,2,5.6000000000000005329e+00,7.0);
INSERT INTO "moves" VALUES(5,5,1,1,0,7.70000000000000106581e+00,8.75);
INSERT INTO "moves" VALUES(5,6,2,1,2,9.79999999999999893418e+00,10.5);
INSERT INTO "moves" VALUES(5,7,1,0,2,10.85,12.25);
INSERT INTO "moves" VALUES(6,1,1,0,2,0.0,2.85714285714285720629e+00);
INSERT INTO "moves" VALUES(6,2,2,0,1,4.0,5.71428571428571441259e+00);
INSERT INTO "moves" VALUES(6,3,1,2,1,7.42857142857142882519e+00,8.5714285714285711748e+00);
INSERT INTO "moves" VALUES(6,4,3,0,2,9.14285714285714412596e+00,1.14285714285714288249e+01);
INSERT INTO "moves" VALUES(6,5,1,1,0,1.25714285714285729507e+01,1.4285714285714286476e+01);
INSERT INTO "moves" VALUES(6,6,2,1,2,16.0,1.714285714285714235e+01);
INSERT INTO "moves" VALUES(6,7,1,0,2,1.77142857142857153003e+01,20.0);
INSERT INTO "moves" VALUES(20,1,1,0,2,0.0,1.85714285714285720629e+00);
INSERT INTO "moves" VALUES(20,2,2,0,1,2.6,3.71428571428571441259e+00);
INSERT INTO "moves" VALUES(20,3,1,2,1,4.82857142857142918046e+00,5.5714285714285711748e+00);
INSERT INTO "moves" VALUES(20,4,3,0,2,5.94285714285714306015e+00,7.42857142857142882519e+00);
INSERT INTO "moves" VALUES(20,5,1,1,0,8.17142857142857259589e+00,9.28571428571428647558e+00);
INSERT INTO "moves" VALUES(20,6,2,1,2,10.4,1.11428571428571423498e+01);
INSERT INTO "moves" VALUES(20,7,1,0,2,1.15142857142857142345e+01,13.0);
INSERT INTO "moves" VALUES(21,1,1,0,2,0.0,2.4285714285714283811e+00);
INSERT INTO "moves" VALUES(21,2,2,0,1,3.39999999999999946709e+00,4.8571428571428567622e+00);
INSERT INTO "moves" VALUES(21,3,1,2,1,6.31428571428571405732e+00,7.28571428571428469922e+00);
INSERT INTO "moves" VALUES(21,4,3,0,2,7.77142857142857135244e+00,9.71428571428571352441e+00);
INSERT INTO "moves" VALUES(21,5,1,1,0,1.06857142857142850544e+01,1.214285714285714235e+01);
INSERT INTO "moves" VALUES(21,6,2,1,2,1.35999999999999978685e+01,1.45714285714285693984e+01);
INSERT INTO "moves" VALUES(21,7,1,0,2,1.50571428571428569398e+01,17.0);
INSERT INTO "moves" VALUES(24,1,1,0,2,0.0,2.2857142857142855874e+00);
INSERT INTO "moves" VALUES(24,2,2,0,1,3.19999999999999973354e+00,4.5714285714285711748e+00);
INSERT INTO "moves" VALUES(24,3,1,2,1,5.94285714285714306015e+00,6.8571428571428567622e+00);
INSERT INTO "moves" VALUES(24,4,3,0,2,7.31428571428571405732e+00,9.14285714285714234961e+00);
INSERT INTO "moves" VALUES(24,5,1,1,0,1.005714285714285694e+01,1.1428571428571427049e+01);
INSERT INTO "moves" VALUES(24,6,2,1,2,1.27999999999999989339e+01,1.37142857142857135246e+01);
INSERT INTO "moves" VALUES(24,7,1,0,2,1.41714285714285708199e+01,16.0);
INSERT INTO "moves" VALUES(25,1,1,0,2,0.0,8.28571428571428647558e+00);
INSERT INTO "moves" VALUES(25,2,2,0,1,11.6,1.65714285714285729515e+01);
INSERT INTO "moves" VALUES(25,3,1,2,1,2.15428571428571444821e+01,2.48571428571428612022e+01);
INSERT INTO "moves" VALUES(25,4,3,0,2,2.65142857142857195644e+01,3.31428571428571459031e+01);
INSERT INTO "moves" VALUES(25,5,1,1,0,3.64571428571428626233e+01,4.14285714285714305998e+01);
INSERT INTO "moves" VALUES(25,6,2,1,2,46.4,4.97142857142857224044e+01);
INSERT INTO "moves" VALUES(25,7,1,0,2,5.13714285714285807688e+01,5.80000000000000071054e+01);
INSERT INTO "moves" VALUES(26,1,1,0,2,0.0,2.71428571428571441259e+00);
INSERT INTO "moves" VALUES(26,2,2,0,1,3.8,5.42857142857142882519e+00);
INSERT INTO "moves" VALUES(26,3,1,2,1,7.05714285714285782802e+00,8.14285714285714234961e+00);
INSERT INTO "moves" VALUES(26,4,3,0,2,8.68571428571428683085e+00,1.08571428571428576505e+01);
INSERT INTO "moves" VALUES(26,5,1,1,0,1.19428571428571448363e+01,1.35714285714285729509e+01);
INSERT INTO "moves" VALUES(26,6,2,1,2,15.2,1.62857142857142846992e+01);
INSERT INTO "moves" VALUES(26,7,1,0,2,1.68285714285714291804e+01,19.0);
CREATE TABLE vivas (id INTEGER PRIMARY KEY, date TEXT NOT NULL, marks TEXT NOT NULL);
INSERT INTO "vivas" VALUES(1,'2026-12-26 10:29:21','[["What is recursion here?", false]]');
INSERT INTO "vivas" VALUES(2,'2026-12-26 10:29:21','[["Why double, plus one?", true], ["Which lid goes first, and where?", false], ["\u092a\u0947\u0902\u0938\u093f\u0932 \u0915\u094d\u092f\u094b\u0902 \u091a\u0941\u0928\u0940\u0902?", null]]');
CREATE INDEX latest_event ON events (chosen);
COMMIT;
