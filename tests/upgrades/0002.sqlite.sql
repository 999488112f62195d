BEGIN TRANSACTION;
CREATE TABLE "activities" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "record" TEXT NOT NULL
);
INSERT INTO "activities" VALUES('664590744a7b64058ab796e69.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"664590742cdb23dbf3df369d8","details":null}');
INSERT INTO "activities" VALUES('664590744a7b64058ab796e69.0000002','{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"work","actor_id":null,"details":{"userIds":["6645907430f8cb7b78647fdf7"],"count":1}}');
INSERT INTO "activities" VALUES('66459074518f3a37735d8a2c9.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"664590742cdb23dbf3df369d8","details":null}');
INSERT INTO "activities" VALUES('66459074518f3a37735d8a2c9.0000002','{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"ask","actor_id":null,"details":{"userIds":["6645907430f8cb7b78647fdf7"],"count":1}}');
INSERT INTO "activities" VALUES('6645907456b0f86b65a0e8a2b.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"664590742cdb23dbf3df369d8","details":null}');
INSERT INTO "activities" VALUES('6645907456b0f86b65a0e8a2b.0000002','{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"sign","actor_id":null,"details":{"userIds":["66459074343add07f712c6d00","664590743780c781d0713d0e4"],"count":2}}');
INSERT INTO "activities" VALUES('664590745ba6709c3fdef443f.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"664590742cdb23dbf3df369d8","details":null}');
INSERT INTO "activities" VALUES('664590745ba6709c3fdef443f.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"wait","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6645907461240e6a33ea2671d.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"664590742cdb23dbf3df369d8","details":null}');
INSERT INTO "activities" VALUES('6645907461240e6a33ea2671d.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"retry","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6645907461240e6a33ea2671d.0000003','{"sequence":3,"action":"STEP_ATTEMPT_FAILED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"retry","actor_id":null,"details":{"attempt":1,"code":"HTTP_ERROR","retryAt":"2030-01-07T10:05:09.179221+00:00"}}');
INSERT INTO "activities" VALUES('664590746ab2bbd11329e2bf5.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"664590742cdb23dbf3df369d8","details":null}');
INSERT INTO "activities" VALUES('664590746ab2bbd11329e2bf5.0000002','{"sequence":2,"action":"STEP_COMPLETED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"fork","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('664590746ab2bbd11329e2bf5.0000003','{"sequence":3,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":2,"step_id":"early","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('664590746ab2bbd11329e2bf5.0000004','{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":3,"step_id":"work","actor_id":null,"details":{"userIds":["6645907430f8cb7b78647fdf7"],"count":1}}');
INSERT INTO "activities" VALUES('66459074751520292a3a752bf.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"664590742cdb23dbf3df369d8","details":null}');
INSERT INTO "activities" VALUES('66459074751520292a3a752bf.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"sub","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('664590746ab2bbd11329e2bf5.0000005','{"sequence":5,"action":"STEP_COMPLETED","at":"2030-01-07T09:00:00Z","execution":2,"step_id":"early","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('664590747c31ace53ace6fa40.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"664590742cdb23dbf3df369d8","details":null}');
INSERT INTO "activities" VALUES('664590747c31ace53ace6fa40.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"each","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('664590747bd7429320ea540f9.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('664590747bd7429320ea540f9.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"wait","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6645907482eca4b6dd75b9682.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"664590742cdb23dbf3df369d8","details":null}');
INSERT INTO "activities" VALUES('6645907482eca4b6dd75b9682.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"hear","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('664590748904dd50f916a37d1.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"664590742cdb23dbf3df369d8","details":null}');
INSERT INTO "activities" VALUES('664590748904dd50f916a37d1.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"wait","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('664590748e390f761981fbe6a.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"664590742cdb23dbf3df369d8","details":null}');
INSERT INTO "activities" VALUES('664590748e390f761981fbe6a.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"failed","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('664590748e390f761981fbe6a.0000003','{"sequence":3,"action":"STEP_FAILED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"failed","actor_id":null,"details":{"code":"HTTP_ERROR"}}');
INSERT INTO "activities" VALUES('664590748e390f761981fbe6a.0000004','{"sequence":4,"action":"WORKFLOW_FAILED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":null,"details":{"code":"HTTP_ERROR","message":"The server answered with status 400.","stepId":"failed"}}');
INSERT INTO "activities" VALUES('6645907496f547cd43065a0ae.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"664590742cdb23dbf3df369d8","details":null}');
INSERT INTO "activities" VALUES('6645907496f547cd43065a0ae.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"do","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6645907496f547cd43065a0ae.0000003','{"sequence":3,"action":"STEP_COMPLETED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"do","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6645907496f547cd43065a0ae.0000004','{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":2,"step_id":"work","actor_id":null,"details":{"userIds":["6645907430f8cb7b78647fdf7"],"count":1}}');
INSERT INTO "activities" VALUES('6645907456b0f86b65a0e8a2b.0000003','{"sequence":3,"action":"STEP_VOTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"sign","actor_id":"66459074343add07f712c6d00","details":{"outcome":"APPROVED"}}');
INSERT INTO "activities" VALUES('664590748904dd50f916a37d1.0000003','{"sequence":3,"action":"WORKFLOW_PAUSED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"66459074105acf65c98bd5129","details":null}');
INSERT INTO "activities" VALUES('66459074ab2fd9b3b377e0cec.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"664590742cdb23dbf3df369d8","details":null}');
INSERT INTO "activities" VALUES('66459074ab2fd9b3b377e0cec.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"queued","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6645907496f547cd43065a0ae.0000005','{"sequence":5,"action":"STEP_CANCELLED","at":"2030-01-07T09:00:00Z","execution":2,"step_id":"work","actor_id":null,"details":{"reason":"The instance was cancelled."}}');
INSERT INTO "activities" VALUES('6645907496f547cd43065a0ae.0000006','{"sequence":6,"action":"WORKFLOW_CANCELLING","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"66459074105acf65c98bd5129","details":{"reason":null}}');
INSERT INTO "activities" VALUES('6645907496f547cd43065a0ae.0000007','{"sequence":7,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":3,"step_id":"do","actor_id":null,"details":{"compensates":1}}');
CREATE TABLE "assignments" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "assignee_id" TEXT NOT NULL,
    "tenant_id" TEXT NOT NULL,
    "template_id" TEXT NOT NULL,
    "instance_id" TEXT NOT NULL,
    "execution_id" TEXT NOT NULL,
    "step_type" TEXT NOT NULL,
    "standing" TEXT NOT NULL,
    "deadline_at" TIMESTAMP,
    "inbox_order" TEXT NOT NULL
);
INSERT INTO "assignments" VALUES('664590744a7b64058ab796e69.0000001.6645907430f8cb7b78647fdf7','6645907430f8cb7b78647fdf7','664590740ffc147812ffee78d','66459074445b87b580653b99a','664590744a7b64058ab796e69','664590744a7b64058ab796e69.0000001','MANUAL_TASK','AWAITED','2030-01-09 09:00:00.000000+00:00','3020300109090000664590744a7b64058ab796e69.0000001');
INSERT INTO "assignments" VALUES('66459074518f3a37735d8a2c9.0000001.6645907430f8cb7b78647fdf7','6645907430f8cb7b78647fdf7','664590740ffc147812ffee78d','664590744c856b97f12cbfd1f','66459074518f3a37735d8a2c9','66459074518f3a37735d8a2c9.0000001','DATA_COLLECTION','AWAITED',NULL,'312030010709000066459074518f3a37735d8a2c9.0000001');
INSERT INTO "assignments" VALUES('6645907456b0f86b65a0e8a2b.0000001.664590743ba5c0785784cacf5','664590743ba5c0785784cacf5','664590740ffc147812ffee78d','664590745321d7b5bcfab56c8','6645907456b0f86b65a0e8a2b','6645907456b0f86b65a0e8a2b.0000001','APPROVAL','WATCHED',NULL,'31203001070900006645907456b0f86b65a0e8a2b.0000001');
INSERT INTO "assignments" VALUES('6645907456b0f86b65a0e8a2b.0000001.664590743780c781d0713d0e4','664590743780c781d0713d0e4','664590740ffc147812ffee78d','664590745321d7b5bcfab56c8','6645907456b0f86b65a0e8a2b','6645907456b0f86b65a0e8a2b.0000001','APPROVAL','AWAITED',NULL,'31203001070900006645907456b0f86b65a0e8a2b.0000001');
INSERT INTO "assignments" VALUES('6645907456b0f86b65a0e8a2b.0000001.66459074343add07f712c6d00','66459074343add07f712c6d00','664590740ffc147812ffee78d','664590745321d7b5bcfab56c8','6645907456b0f86b65a0e8a2b','6645907456b0f86b65a0e8a2b.0000001','APPROVAL','PAST',NULL,'31203001070900006645907456b0f86b65a0e8a2b.0000001');
INSERT INTO "assignments" VALUES('664590746ab2bbd11329e2bf5.0000003.6645907430f8cb7b78647fdf7','6645907430f8cb7b78647fdf7','664590740ffc147812ffee78d','66459074640d40b02ff06f919','664590746ab2bbd11329e2bf5','664590746ab2bbd11329e2bf5.0000003','MANUAL_TASK','AWAITED',NULL,'3120300107090000664590746ab2bbd11329e2bf5.0000003');
INSERT INTO "assignments" VALUES('6645907496f547cd43065a0ae.0000002.6645907430f8cb7b78647fdf7','6645907430f8cb7b78647fdf7','664590740ffc147812ffee78d','6645907490bf210e08432ff39','6645907496f547cd43065a0ae','6645907496f547cd43065a0ae.0000002','MANUAL_TASK','PAST',NULL,'31203001070900006645907496f547cd43065a0ae.0000002');
CREATE TABLE "attachment_chunks" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "data" BLOB NOT NULL,
    "attachment_id" TEXT NOT NULL REFERENCES "attachments" ("id") ON DELETE CASCADE
);
CREATE TABLE "attachment_links" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "instance_id" TEXT NOT NULL,
    "attachment_id" TEXT NOT NULL REFERENCES "attachments" ("id") ON DELETE CASCADE
);
CREATE TABLE "attachments" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "tenant_id" TEXT NOT NULL,
    "uploader_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "status" VARCHAR(16)   /* SCANNING: SCANNING\nAVAILABLE: AVAILABLE\nBLOCKED: BLOCKED */,
    "blocked_reason" TEXT,
    "size" BIGINT NOT NULL,
    "sha256" TEXT NOT NULL,
    "attached" INT NOT NULL,
    "in_form" INT NOT NULL,
    "created_at" TIMESTAMP NOT NULL
);
CREATE TABLE "attempts" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "record" TEXT NOT NULL
);
INSERT INTO "attempts" VALUES('6645907461240e6a33ea2671d.0000001.0000002.0000001','{"execution":1,"item":null,"number":1,"started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","error":{"code":"HTTP_ERROR","message":"The server answered with status 503.","trace":"HTTP 503 Service Unavailable\n\nnull"}}');
INSERT INTO "attempts" VALUES('664590747c31ace53ace6fa40.0000001-1.0000003.0000001','{"execution":1,"item":1,"number":1,"started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","error":{"code":"HTTP_ERROR","message":"The server answered with status 503.","trace":"HTTP 503 Service Unavailable\n\nnull"}}');
INSERT INTO "attempts" VALUES('664590748e390f761981fbe6a.0000001.0000002.0000001','{"execution":1,"item":null,"number":1,"started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"}}');
CREATE TABLE "audit_entries" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "tenant_id" TEXT NOT NULL,
    "at" TIMESTAMP NOT NULL,
    "actor_id" TEXT,
    "action" TEXT NOT NULL,
    "subject_type" TEXT NOT NULL,
    "subject_id" TEXT NOT NULL,
    "details" TEXT
);
INSERT INTO "audit_entries" VALUES('66459074108b18592533ffbc3','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00',NULL,'USER_CREATED','USER','66459074105acf65c98bd5129','{"email":"admin@localhost","name":"Administrator","roles":["admin"]}');
INSERT INTO "audit_entries" VALUES('664590741224d4965bfeae536','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00',NULL,'TOKEN_CREATED','CREDENTIAL','WAYPOST_ADMIN_TOKEN',NULL);
INSERT INTO "audit_entries" VALUES('664590742749c93158c5b67cd','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','USER_CREATED','USER','6645907426c66477f76f7af43','{"email":"max@example.com","name":"Max","roles":["member"]}');
INSERT INTO "audit_entries" VALUES('664590742b1fdaf7e1c1b2af4','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TOKEN_CREATED','CREDENTIAL','664590742b0c1ae45c198edce','{"name":"test","user":"max@example.com"}');
INSERT INTO "audit_entries" VALUES('664590742d843e004eb1a3bda','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','USER_CREATED','USER','664590742cdb23dbf3df369d8','{"email":"ana@example.com","name":"Ana","managerId":"6645907426c66477f76f7af43","roles":["member"]}');
INSERT INTO "audit_entries" VALUES('664590742fd307d920a036d5b','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TOKEN_CREATED','CREDENTIAL','664590742fc217449d36a4a1d','{"name":"test","user":"ana@example.com"}');
INSERT INTO "audit_entries" VALUES('664590743164f58e9d5718805','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','USER_CREATED','USER','6645907430f8cb7b78647fdf7','{"email":"lee@example.com","name":"Lee","roles":["member"]}');
INSERT INTO "audit_entries" VALUES('6645907433482992f566d910f','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TOKEN_CREATED','CREDENTIAL','66459074333965126fb17ded9','{"name":"test","user":"lee@example.com"}');
INSERT INTO "audit_entries" VALUES('6645907434a6a5944ccd0fe67','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','USER_CREATED','USER','66459074343add07f712c6d00','{"email":"fay@example.com","name":"Fay","roles":["member"]}');
INSERT INTO "audit_entries" VALUES('6645907436955b5e8c92049cb','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TOKEN_CREATED','CREDENTIAL','6645907436854f861d520f447','{"name":"test","user":"fay@example.com"}');
INSERT INTO "audit_entries" VALUES('6645907437ec2c1ba59dc5777','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','USER_CREATED','USER','664590743780c781d0713d0e4','{"email":"fin@example.com","name":"Fin","roles":["member"]}');
INSERT INTO "audit_entries" VALUES('6645907439dfa8b5d1a7fb583','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TOKEN_CREATED','CREDENTIAL','6645907439cd8ad8f30b22f3a','{"name":"test","user":"fin@example.com"}');
INSERT INTO "audit_entries" VALUES('664590743c2bdb0708473bc6d','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','GROUP_CREATED','GROUP','664590743ba5c0785784cacf5','{"name":"finance","added":["664590742cdb23dbf3df369d8","66459074343add07f712c6d00","664590743780c781d0713d0e4"]}');
INSERT INTO "audit_entries" VALUES('66459074408dc6abaf541a1b3','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','SECRET_SET','SECRET','664590743edf902b14735e06d','{"name":"OUTSIDE"}');
INSERT INTO "audit_entries" VALUES('6645907442323f8278751fff8','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','SECRET_SET','SECRET','66459074421b6ee21b0acb0bc','{"name":"TOKEN"}');
INSERT INTO "audit_entries" VALUES('664590744481b99c70d0d0585','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_CREATED','TEMPLATE','66459074445b87b580653b99a','{"name":"task"}');
INSERT INTO "audit_entries" VALUES('6645907446e087538695a4c71','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_PUBLISHED','TEMPLATE','66459074445b87b580653b99a','{"name":"task","version":1}');
INSERT INTO "audit_entries" VALUES('664590744a7b64058ab796e69.0000001','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','664590742cdb23dbf3df369d8','WORKFLOW_STARTED','INSTANCE','664590744a7b64058ab796e69',NULL);
INSERT INTO "audit_entries" VALUES('664590744c9956c0b8a601200','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_CREATED','TEMPLATE','664590744c856b97f12cbfd1f','{"name":"form"}');
INSERT INTO "audit_entries" VALUES('664590744e0cd51d5597c025e','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_PUBLISHED','TEMPLATE','664590744c856b97f12cbfd1f','{"name":"form","version":1}');
INSERT INTO "audit_entries" VALUES('66459074518f3a37735d8a2c9.0000001','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','664590742cdb23dbf3df369d8','WORKFLOW_STARTED','INSTANCE','66459074518f3a37735d8a2c9',NULL);
INSERT INTO "audit_entries" VALUES('664590745335fec1e9208ddbf','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_CREATED','TEMPLATE','664590745321d7b5bcfab56c8','{"name":"approval"}');
INSERT INTO "audit_entries" VALUES('6645907454c45241a3c787645','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_PUBLISHED','TEMPLATE','664590745321d7b5bcfab56c8','{"name":"approval","version":1}');
INSERT INTO "audit_entries" VALUES('6645907456b0f86b65a0e8a2b.0000001','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','664590742cdb23dbf3df369d8','WORKFLOW_STARTED','INSTANCE','6645907456b0f86b65a0e8a2b',NULL);
INSERT INTO "audit_entries" VALUES('6645907458420fddd21961f0b','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_CREATED','TEMPLATE','66459074582f3c30901865cad','{"name":"timer"}');
INSERT INTO "audit_entries" VALUES('6645907459c81481383d5cdc0','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_PUBLISHED','TEMPLATE','66459074582f3c30901865cad','{"name":"timer","version":1}');
INSERT INTO "audit_entries" VALUES('664590745ba6709c3fdef443f.0000001','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','664590742cdb23dbf3df369d8','WORKFLOW_STARTED','INSTANCE','664590745ba6709c3fdef443f',NULL);
INSERT INTO "audit_entries" VALUES('664590745d962a428f32de0a5','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_CREATED','TEMPLATE','664590745d84c54a713068636','{"name":"retry"}');
INSERT INTO "audit_entries" VALUES('664590745f3617ab2faff09c1','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_PUBLISHED','TEMPLATE','664590745d84c54a713068636','{"name":"retry","version":1}');
INSERT INTO "audit_entries" VALUES('6645907461240e6a33ea2671d.0000001','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','664590742cdb23dbf3df369d8','WORKFLOW_STARTED','INSTANCE','6645907461240e6a33ea2671d',NULL);
INSERT INTO "audit_entries" VALUES('66459074645970d59b5720488','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_CREATED','TEMPLATE','66459074640d40b02ff06f919','{"name":"join"}');
INSERT INTO "audit_entries" VALUES('6645907467c3dc81a97d7eb21','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_PUBLISHED','TEMPLATE','66459074640d40b02ff06f919','{"name":"join","version":1}');
INSERT INTO "audit_entries" VALUES('664590746ab2bbd11329e2bf5.0000001','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','664590742cdb23dbf3df369d8','WORKFLOW_STARTED','INSTANCE','664590746ab2bbd11329e2bf5',NULL);
INSERT INTO "audit_entries" VALUES('664590746cba15df23b09ed88','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_CREATED','TEMPLATE','664590746c8d04d832128f8a7','{"name":"child"}');
INSERT INTO "audit_entries" VALUES('664590746f401fc6ccb176b62','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_PUBLISHED','TEMPLATE','664590746c8d04d832128f8a7','{"name":"child","version":1}');
INSERT INTO "audit_entries" VALUES('66459074709921938ec1eaa71','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_CREATED','TEMPLATE','664590747078187ea543cbc63','{"name":"parent"}');
INSERT INTO "audit_entries" VALUES('6645907472955d270fa5294d1','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_PUBLISHED','TEMPLATE','664590747078187ea543cbc63','{"name":"parent","version":1}');
INSERT INTO "audit_entries" VALUES('66459074751520292a3a752bf.0000001','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','664590742cdb23dbf3df369d8','WORKFLOW_STARTED','INSTANCE','66459074751520292a3a752bf',NULL);
INSERT INTO "audit_entries" VALUES('664590747771847ee79db7526','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_CREATED','TEMPLATE','6645907477610ca536f092501','{"name":"items"}');
INSERT INTO "audit_entries" VALUES('6645907479ba35a543299984d','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_PUBLISHED','TEMPLATE','6645907477610ca536f092501','{"name":"items","version":1}');
INSERT INTO "audit_entries" VALUES('664590747c31ace53ace6fa40.0000001','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','664590742cdb23dbf3df369d8','WORKFLOW_STARTED','INSTANCE','664590747c31ace53ace6fa40',NULL);
INSERT INTO "audit_entries" VALUES('664590747e6dc162fb196469a','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_CREATED','TEMPLATE','664590747e5c93a68d2bce073','{"name":"event"}');
INSERT INTO "audit_entries" VALUES('6645907480d3bfb726799152b','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_PUBLISHED','TEMPLATE','664590747e5c93a68d2bce073','{"name":"event","version":1}');
INSERT INTO "audit_entries" VALUES('6645907482eca4b6dd75b9682.0000001','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','664590742cdb23dbf3df369d8','WORKFLOW_STARTED','INSTANCE','6645907482eca4b6dd75b9682',NULL);
INSERT INTO "audit_entries" VALUES('66459074858a11c5811b85a2f','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_CREATED','TEMPLATE','664590748577c1dbb2c2b9df1','{"name":"paused"}');
INSERT INTO "audit_entries" VALUES('664590748727a444e37a09593','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_PUBLISHED','TEMPLATE','664590748577c1dbb2c2b9df1','{"name":"paused","version":1}');
INSERT INTO "audit_entries" VALUES('664590748904dd50f916a37d1.0000001','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','664590742cdb23dbf3df369d8','WORKFLOW_STARTED','INSTANCE','664590748904dd50f916a37d1',NULL);
INSERT INTO "audit_entries" VALUES('664590748a84c48b6d580a424','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_CREATED','TEMPLATE','664590748a7315c8ddad9b0af','{"name":"failed"}');
INSERT INTO "audit_entries" VALUES('664590748c15529e4a2786b0b','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_PUBLISHED','TEMPLATE','664590748a7315c8ddad9b0af','{"name":"failed","version":1}');
INSERT INTO "audit_entries" VALUES('664590748e390f761981fbe6a.0000001','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','664590742cdb23dbf3df369d8','WORKFLOW_STARTED','INSTANCE','664590748e390f761981fbe6a',NULL);
INSERT INTO "audit_entries" VALUES('6645907490d2c496e427f4b98','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_CREATED','TEMPLATE','6645907490bf210e08432ff39','{"name":"cancelling"}');
INSERT INTO "audit_entries" VALUES('6645907493c3e0e997eb52624','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_PUBLISHED','TEMPLATE','6645907490bf210e08432ff39','{"name":"cancelling","version":1}');
INSERT INTO "audit_entries" VALUES('6645907496f547cd43065a0ae.0000001','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','664590742cdb23dbf3df369d8','WORKFLOW_STARTED','INSTANCE','6645907496f547cd43065a0ae',NULL);
INSERT INTO "audit_entries" VALUES('6645907456b0f86b65a0e8a2b.0000003','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074343add07f712c6d00','STEP_VOTED','INSTANCE','6645907456b0f86b65a0e8a2b','{"stepId":"sign","outcome":"APPROVED"}');
INSERT INTO "audit_entries" VALUES('664590748904dd50f916a37d1.0000003','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','WORKFLOW_PAUSED','INSTANCE','664590748904dd50f916a37d1',NULL);
INSERT INTO "audit_entries" VALUES('66459074a71ee1ddc05e6eec6','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_CREATED','TEMPLATE','66459074a7076f39f3584823b','{"name":"queued"}');
INSERT INTO "audit_entries" VALUES('66459074a8fd427b1a44c3dd2','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','TEMPLATE_PUBLISHED','TEMPLATE','66459074a7076f39f3584823b','{"name":"queued","version":1}');
INSERT INTO "audit_entries" VALUES('66459074ab2fd9b3b377e0cec.0000001','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','664590742cdb23dbf3df369d8','WORKFLOW_STARTED','INSTANCE','66459074ab2fd9b3b377e0cec',NULL);
INSERT INTO "audit_entries" VALUES('6645907496f547cd43065a0ae.0000006','664590740ffc147812ffee78d','2030-01-07 09:00:00.000000+00:00','66459074105acf65c98bd5129','WORKFLOW_CANCELLING','INSTANCE','6645907496f547cd43065a0ae','{"reason":null}');
CREATE TABLE "calendars" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "name" TEXT NOT NULL,
    "folded_name" TEXT NOT NULL,
    "rules" TEXT NOT NULL,
    "tenant_id" TEXT NOT NULL REFERENCES "tenants" ("id") ON DELETE RESTRICT,
    CONSTRAINT "uid_calendars_tenant__5062cb" UNIQUE ("tenant_id", "folded_name")
);
CREATE TABLE "credentials" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "kind" VARCHAR(16) NOT NULL  /* TOKEN: TOKEN\nAPI_KEY: API_KEY\nSESSION: SESSION */,
    "name" TEXT NOT NULL,
    "digest" TEXT NOT NULL UNIQUE,
    "user_id" TEXT,
    "role_id" TEXT,
    "parent_id" TEXT,
    "created_at" TIMESTAMP NOT NULL,
    "expires_at" TIMESTAMP,
    "revoked_at" TIMESTAMP,
    "last_used_at" TIMESTAMP,
    "tenant_id" TEXT NOT NULL REFERENCES "tenants" ("id") ON DELETE RESTRICT
);
INSERT INTO "credentials" VALUES('WAYPOST_ADMIN_TOKEN','TOKEN','WAYPOST_ADMIN_TOKEN','9cb5cddee4ca0ffb90e097b8be28465c5a43f8bafb28fc484b1f64b2aa60f909','66459074105acf65c98bd5129',NULL,NULL,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "credentials" VALUES('664590742b0c1ae45c198edce','TOKEN','test','d45e7bf521602c4c48819d9bd4bfc2023829e15a6a26290ed904c6d593c7bddf','6645907426c66477f76f7af43',NULL,NULL,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,NULL,'664590740ffc147812ffee78d');
INSERT INTO "credentials" VALUES('664590742fc217449d36a4a1d','TOKEN','test','2099032e67766b9780cf33d30b628c827033ba481b245fe8cfbaa0999b62b723','664590742cdb23dbf3df369d8',NULL,NULL,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "credentials" VALUES('66459074333965126fb17ded9','TOKEN','test','5d76d48082278d61fd996b9c056db47939c834c86d0d45844784e5bfcba92626','6645907430f8cb7b78647fdf7',NULL,NULL,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,NULL,'664590740ffc147812ffee78d');
INSERT INTO "credentials" VALUES('6645907436854f861d520f447','TOKEN','test','4b7f31182ed88962d7416ed5e8830cc7eb8d210856f004290c47441ce3c9ba04','66459074343add07f712c6d00',NULL,NULL,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "credentials" VALUES('6645907439cd8ad8f30b22f3a','TOKEN','test','0d13a79df4653d1d3130113f6dcd77cbd5f430b1d6ca7d670de665eb2e42d4de','664590743780c781d0713d0e4',NULL,NULL,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,NULL,'664590740ffc147812ffee78d');
CREATE TABLE "event_deliveries" (
    "id" TEXT NOT NULL  PRIMARY KEY
);
CREATE TABLE "event_waits" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "address" TEXT NOT NULL,
    "created_at" TIMESTAMP NOT NULL
);
INSERT INTO "event_waits" VALUES('6645907482eca4b6dd75b9682.0000001','45fff7906605bece1289ef8a8422f71486fa136c69a1811ed08f60352c998c4e','2030-01-07 09:00:00.000000+00:00');
CREATE TABLE "events" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "tenant_id" TEXT NOT NULL,
    "address" TEXT,
    "idempotency_key" TEXT  UNIQUE,
    "record" TEXT NOT NULL,
    "created_at" TIMESTAMP NOT NULL,
    "expires_at" TIMESTAMP NOT NULL
);
CREATE TABLE "group_members" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "group_id" TEXT NOT NULL REFERENCES "groups" ("id") ON DELETE CASCADE,
    "user_id" TEXT NOT NULL REFERENCES "users" ("id") ON DELETE CASCADE,
    CONSTRAINT "uid_group_membe_group_i_871198" UNIQUE ("group_id", "user_id")
);
INSERT INTO "group_members" VALUES('664590743c1a76de09e4dbd14','664590743ba5c0785784cacf5','664590742cdb23dbf3df369d8');
INSERT INTO "group_members" VALUES('664590743c1c2b9e36cfaba09','664590743ba5c0785784cacf5','664590743780c781d0713d0e4');
INSERT INTO "group_members" VALUES('664590743c1cd277965b53c0e','664590743ba5c0785784cacf5','66459074343add07f712c6d00');
CREATE TABLE "groups" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "name" TEXT NOT NULL,
    "folded_name" TEXT NOT NULL,
    "tenant_id" TEXT NOT NULL REFERENCES "tenants" ("id") ON DELETE RESTRICT,
    CONSTRAINT "uid_groups_tenant__d8f0cc" UNIQUE ("tenant_id", "folded_name")
);
INSERT INTO "groups" VALUES('664590743ba5c0785784cacf5','finance','finance','664590740ffc147812ffee78d');
CREATE TABLE "installation_facts" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "value" TEXT NOT NULL
);
INSERT INTO "installation_facts" VALUES('secret_key','2acdf008194c1db1e9eefa42c11092d6784b33d4ee92309b2d82668f2440ad2d');
INSERT INTO "installation_facts" VALUES('swept_at','2030-01-07T09:00:00+00:00');
CREATE TABLE "instance_triggers" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "record" TEXT NOT NULL
);
INSERT INTO "instance_triggers" VALUES('664590744a7b64058ab796e69','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('66459074518f3a37735d8a2c9','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('6645907456b0f86b65a0e8a2b','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('664590745ba6709c3fdef443f','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('6645907461240e6a33ea2671d','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('664590746ab2bbd11329e2bf5','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('66459074751520292a3a752bf','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('664590747c31ace53ace6fa40','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('664590747bd7429320ea540f9','{"parent_call":{"execution":1,"item":null,"input_digest":"e25cc943607a79f45a236688fccedcde422605a81063620af8ab2befd3b42f80"},"depth":1}');
INSERT INTO "instance_triggers" VALUES('6645907482eca4b6dd75b9682','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('664590748904dd50f916a37d1','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('664590748e390f761981fbe6a','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('6645907496f547cd43065a0ae','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('66459074ab2fd9b3b377e0cec','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
CREATE TABLE "instances" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "tenant_id" TEXT NOT NULL,
    "template_id" TEXT NOT NULL,
    "trigger_type" TEXT NOT NULL,
    "initiator_id" TEXT,
    "started_by" TEXT,
    "caused_by" TEXT,
    "correlation_id" TEXT,
    "business_key" TEXT,
    "idempotency_key" TEXT,
    "parent_id" TEXT,
    "search_text" TEXT NOT NULL,
    "created_at" TIMESTAMP NOT NULL,
    "revision" INT NOT NULL,
    "version" INT NOT NULL,
    "status" TEXT NOT NULL,
    "priority" SMALLINT NOT NULL,
    "updated_at" TIMESTAMP NOT NULL,
    "finished_at" TIMESTAMP,
    "due_at" TIMESTAMP,
    "record" TEXT NOT NULL
);
INSERT INTO "instances" VALUES('664590744a7b64058ab796e69','664590740ffc147812ffee78d','66459074445b87b580653b99a','MANUAL','664590742cdb23dbf3df369d8','664590742cdb23dbf3df369d8',NULL,'task',NULL,NULL,NULL,'task task 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',1,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,'2030-01-09 09:00:00.000000+00:00','{"position":{"flow":{"open":{"1":"work"}},"steps":{"1":{"step_id":"work","deadline":{"due_at":"2030-01-09T09:00:00Z"},"pools":[{"type":"user","names":["lee@example.com"]}]}},"involved_people":true},"sequence":2,"executions_made":1,"data_bytes":46,"due_at":"2030-01-09T09:00:00Z"}');
INSERT INTO "instances" VALUES('66459074518f3a37735d8a2c9','664590740ffc147812ffee78d','664590744c856b97f12cbfd1f','MANUAL','664590742cdb23dbf3df369d8','664590742cdb23dbf3df369d8',NULL,'form',NULL,NULL,NULL,'form form 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',1,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'{"position":{"flow":{"open":{"1":"ask"}},"steps":{"1":{"step_id":"ask","pools":[{"type":"user","names":["lee@example.com"]}]}},"involved_people":true},"sequence":2,"executions_made":1,"data_bytes":46}');
INSERT INTO "instances" VALUES('6645907456b0f86b65a0e8a2b','664590740ffc147812ffee78d','664590745321d7b5bcfab56c8','MANUAL','664590742cdb23dbf3df369d8','664590742cdb23dbf3df369d8',NULL,'approval',NULL,NULL,NULL,'approval approval 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',2,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'{"position":{"flow":{"open":{"1":"sign"}},"steps":{"1":{"step_id":"sign","pools":[{"type":"group","names":["finance"]}]}},"involved_people":true},"sequence":3,"executions_made":1,"data_bytes":46}');
INSERT INTO "instances" VALUES('664590745ba6709c3fdef443f','664590740ffc147812ffee78d','66459074582f3c30901865cad','MANUAL','664590742cdb23dbf3df369d8','664590742cdb23dbf3df369d8',NULL,'timer',NULL,NULL,NULL,'timer timer 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',1,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,'2030-01-07 10:00:00.000000+00:00','{"position":{"flow":{"open":{"1":"wait"}},"steps":{"1":{"step_id":"wait","wake_at":"2030-01-07T10:00:00Z"}}},"sequence":2,"executions_made":1,"data_bytes":46,"due_at":"2030-01-07T10:00:00Z"}');
INSERT INTO "instances" VALUES('6645907461240e6a33ea2671d','664590740ffc147812ffee78d','664590745d84c54a713068636','MANUAL','664590742cdb23dbf3df369d8','664590742cdb23dbf3df369d8',NULL,'retry',NULL,NULL,NULL,'retry retry 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',2,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,'2030-01-07 10:05:09.179221+00:00','{"position":{"flow":{"open":{"1":"retry"}},"steps":{"1":{"step_id":"retry","calls":{"-1":{"token":3,"queue":"default","retry_at":"2030-01-07T10:05:09.179221Z","failures":1}}}},"serial":3},"sequence":3,"executions_made":1,"data_bytes":46,"due_at":"2030-01-07T10:05:09.179221Z"}');
INSERT INTO "instances" VALUES('664590746ab2bbd11329e2bf5','664590740ffc147812ffee78d','66459074640d40b02ff06f919','MANUAL','664590742cdb23dbf3df369d8','664590742cdb23dbf3df369d8',NULL,'join',NULL,NULL,NULL,'join join 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',2,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'{"position":{"flow":{"open":{"3":"work"},"parked":{"joined":{"early":{}}}},"steps":{"3":{"step_id":"work","pools":[{"type":"user","names":["lee@example.com"]}]}},"serial":2,"involved_people":true},"sequence":5,"executions_made":3,"data_bytes":133}');
INSERT INTO "instances" VALUES('66459074751520292a3a752bf','664590740ffc147812ffee78d','664590747078187ea543cbc63','MANUAL','664590742cdb23dbf3df369d8','664590742cdb23dbf3df369d8',NULL,'parent',NULL,NULL,NULL,'parent parent 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',2,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'{"position":{"flow":{"open":{"1":"sub"}},"steps":{"1":{"step_id":"sub","calls":{"-1":{"token":1,"queue":"default","child_id":"664590747bd7429320ea540f9"}}}},"serial":2},"sequence":2,"executions_made":1,"data_bytes":46}');
INSERT INTO "instances" VALUES('664590747c31ace53ace6fa40','664590740ffc147812ffee78d','6645907477610ca536f092501','MANUAL','664590742cdb23dbf3df369d8','664590742cdb23dbf3df369d8',NULL,'items',NULL,NULL,NULL,'items items 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',3,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,'2030-01-07 10:00:46.669911+00:00','{"position":{"flow":{"open":{"1":"each"}},"steps":{"1":{"step_id":"each","calls":{"1":{"token":4,"queue":"default","retry_at":"2030-01-07T10:00:46.669911Z","failures":1}},"items":{"total":3,"cursor":2,"succeeded":1,"output_bytes":26}}},"serial":4},"sequence":2,"executions_made":1,"data_bytes":46,"due_at":"2030-01-07T10:00:46.669911Z"}');
INSERT INTO "instances" VALUES('664590747bd7429320ea540f9','664590740ffc147812ffee78d','664590746c8d04d832128f8a7','SUB_WORKFLOW','664590742cdb23dbf3df369d8','66459074751520292a3a752bf',NULL,'parent',NULL,NULL,'66459074751520292a3a752bf','child parent','2030-01-07 09:00:00.000000+00:00',1,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,'2030-01-07 10:00:00.000000+00:00','{"position":{"flow":{"open":{"1":"wait"}},"steps":{"1":{"step_id":"wait","wake_at":"2030-01-07T10:00:00Z"}}},"sequence":2,"executions_made":1,"data_bytes":2,"due_at":"2030-01-07T10:00:00Z"}');
INSERT INTO "instances" VALUES('6645907482eca4b6dd75b9682','664590740ffc147812ffee78d','664590747e5c93a68d2bce073','MANUAL','664590742cdb23dbf3df369d8','664590742cdb23dbf3df369d8',NULL,'event',NULL,NULL,NULL,'event event 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',1,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'{"position":{"flow":{"open":{"1":"hear"}},"steps":{"1":{"step_id":"hear"}}},"sequence":2,"executions_made":1,"data_bytes":46}');
INSERT INTO "instances" VALUES('664590748904dd50f916a37d1','664590740ffc147812ffee78d','664590748577c1dbb2c2b9df1','MANUAL','664590742cdb23dbf3df369d8','664590742cdb23dbf3df369d8',NULL,'paused',NULL,NULL,NULL,'paused paused 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',2,1,'PAUSED',1,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'{"position":{"flow":{"open":{"1":"wait"}},"steps":{"1":{"step_id":"wait","wake_at":"2030-01-07T10:00:00Z"}}},"sequence":3,"executions_made":1,"data_bytes":46}');
INSERT INTO "instances" VALUES('664590748e390f761981fbe6a','664590740ffc147812ffee78d','664590748a7315c8ddad9b0af','MANUAL','664590742cdb23dbf3df369d8','664590742cdb23dbf3df369d8',NULL,'failed',NULL,NULL,NULL,'failed failed 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',2,1,'FAILED',1,'2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00',NULL,'{"position":{"flow":{"open":{"1":"failed"}},"steps":{"1":{"step_id":"failed","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"}}},"serial":2},"sequence":4,"executions_made":1,"data_bytes":46,"error_code":"HTTP_ERROR","error_message":"The server answered with status 400.","error_step_id":"failed"}');
INSERT INTO "instances" VALUES('6645907496f547cd43065a0ae','664590740ffc147812ffee78d','6645907490bf210e08432ff39','MANUAL','664590742cdb23dbf3df369d8','664590742cdb23dbf3df369d8',NULL,'cancelling',NULL,NULL,NULL,'cancelling cancelling 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',3,1,'CANCELLING',1,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'{"position":{"flow":{},"steps":{"3":{"step_id":"do","calls":{"-1":{"token":3,"queue":"default","job":"j4"}},"undo":true}},"serial":4,"involved_people":true,"ending":{}},"sequence":7,"executions_made":3,"data_bytes":102}');
INSERT INTO "instances" VALUES('66459074ab2fd9b3b377e0cec','664590740ffc147812ffee78d','66459074a7076f39f3584823b','MANUAL','664590742cdb23dbf3df369d8','664590742cdb23dbf3df369d8',NULL,'queued',NULL,NULL,NULL,'queued queued 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',1,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'{"position":{"flow":{"open":{"1":"queued"}},"steps":{"1":{"step_id":"queued","calls":{"-1":{"token":1,"queue":"default","job":"j2"}}}},"serial":2},"sequence":2,"executions_made":1,"data_bytes":46}');
CREATE TABLE "items" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "status" TEXT NOT NULL,
    "record" TEXT NOT NULL
);
INSERT INTO "items" VALUES('664590747c31ace53ace6fa40.0000001.0000000','COMPLETED','{"execution":1,"index":0,"status":"COMPLETED","value":1,"input":{"url":"{{ secrets.OUTSIDE }}/items","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"output":{"status":200,"body":null},"attempt":1,"started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "items" VALUES('664590747c31ace53ace6fa40.0000001.0000001','IN_PROGRESS','{"execution":1,"index":1,"status":"IN_PROGRESS","value":2,"input":{"url":"{{ secrets.OUTSIDE }}/items","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"error":{"code":"HTTP_ERROR","message":"The server answered with status 503.","trace":"HTTP 503 Service Unavailable\n\nnull"},"attempt":1,"started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "items" VALUES('664590747c31ace53ace6fa40.0000001.0000002','PENDING','{"execution":1,"index":2,"status":"PENDING","value":3}');
CREATE TABLE "notifications" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "tenant_id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "instance_id" TEXT,
    "ticket_id" TEXT,
    "execution_id" TEXT,
    "kind" TEXT NOT NULL,
    "record" TEXT NOT NULL,
    "created_at" TIMESTAMP NOT NULL,
    "read_at" TIMESTAMP
);
INSERT INTO "notifications" VALUES('664590744a7b64058ab796e69.0000001.0000000.0000000','664590740ffc147812ffee78d','6645907430f8cb7b78647fdf7','664590744a7b64058ab796e69',NULL,'664590744a7b64058ab796e69.0000001','TASK','{"subject":"work in task","message":"work in task is waiting for you."}','2030-01-07 09:00:00.000000+00:00',NULL);
INSERT INTO "notifications" VALUES('66459074518f3a37735d8a2c9.0000001.0000000.0000000','664590740ffc147812ffee78d','6645907430f8cb7b78647fdf7','66459074518f3a37735d8a2c9',NULL,'66459074518f3a37735d8a2c9.0000001','TASK','{"subject":"ask in form","message":"ask in form is waiting for you."}','2030-01-07 09:00:00.000000+00:00',NULL);
INSERT INTO "notifications" VALUES('6645907456b0f86b65a0e8a2b.0000001.0000000.0000000','664590740ffc147812ffee78d','66459074343add07f712c6d00','6645907456b0f86b65a0e8a2b',NULL,'6645907456b0f86b65a0e8a2b.0000001','TASK','{"subject":"sign in approval","message":"sign in approval is waiting for you."}','2030-01-07 09:00:00.000000+00:00',NULL);
INSERT INTO "notifications" VALUES('6645907456b0f86b65a0e8a2b.0000001.0000000.0000001','664590740ffc147812ffee78d','664590743780c781d0713d0e4','6645907456b0f86b65a0e8a2b',NULL,'6645907456b0f86b65a0e8a2b.0000001','TASK','{}','2030-01-07 09:00:00.000000+00:00',NULL);
INSERT INTO "notifications" VALUES('664590746ab2bbd11329e2bf5.0000001.0000000.0000000','664590740ffc147812ffee78d','6645907430f8cb7b78647fdf7','664590746ab2bbd11329e2bf5',NULL,'664590746ab2bbd11329e2bf5.0000003','TASK','{"subject":"work in join","message":"work in join is waiting for you."}','2030-01-07 09:00:00.000000+00:00',NULL);
INSERT INTO "notifications" VALUES('664590748e390f761981fbe6a.0000002.0000000.0000000','664590740ffc147812ffee78d','664590742cdb23dbf3df369d8','664590748e390f761981fbe6a',NULL,NULL,'OUTCOME','{"subject":"failed has stopped at failed","message":"failed has stopped at failed. The server answered with status 400."}','2030-01-07 09:00:00.000000+00:00',NULL);
INSERT INTO "notifications" VALUES('6645907496f547cd43065a0ae.0000002.0000000.0000000','664590740ffc147812ffee78d','6645907430f8cb7b78647fdf7','6645907496f547cd43065a0ae',NULL,'6645907496f547cd43065a0ae.0000002','TASK','{"subject":"work in cancelling","message":"work in cancelling is waiting for you."}','2030-01-07 09:00:00.000000+00:00',NULL);
CREATE TABLE "open_counts" ("id" TEXT NOT NULL  PRIMARY KEY, "count" INT NOT NULL, "ceiling" INT, CONSTRAINT "within_ceiling" CHECK (count <= ceiling), CONSTRAINT "within_ceiling" CHECK (count <= ceiling));
INSERT INTO "open_counts" VALUES('664590742cdb23dbf3df369d8',12,100);
CREATE TABLE "password_attempts" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "count" INT NOT NULL,
    "forgotten_at" TIMESTAMP NOT NULL
);
CREATE TABLE procrastinate_jobs (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        queue_name TEXT NOT NULL,
        task_name TEXT NOT NULL,
        priority INTEGER NOT NULL DEFAULT 0,
        lock TEXT,
        queueing_lock TEXT,
        args TEXT NOT NULL DEFAULT '{}',
        status TEXT NOT NULL DEFAULT 'todo',
        scheduled_at TEXT,
        attempts INTEGER NOT NULL DEFAULT 0,
        worker_id INTEGER,
        periodic_id TEXT,
        share TEXT GENERATED ALWAYS AS (coalesce(json_extract(args, '$.share'), '')) STORED
    );
INSERT INTO "procrastinate_jobs" VALUES(18,'default','waypost.make_calls',1,NULL,NULL,'{"instance_id":"66459074ab2fd9b3b377e0cec","job":"j2","share":"66459074a7076f39f3584823b"}','todo',NULL,0,NULL,NULL);
INSERT INTO "procrastinate_jobs" VALUES(19,'default','waypost.make_calls',1,NULL,NULL,'{"instance_id":"6645907496f547cd43065a0ae","job":"j4","share":"6645907490bf210e08432ff39"}','todo',NULL,0,NULL,NULL);
CREATE TABLE procrastinate_periodic_defers (
        task_name TEXT NOT NULL,
        periodic_id TEXT NOT NULL,
        defer_timestamp INTEGER NOT NULL,
        PRIMARY KEY (task_name, periodic_id)
    );
INSERT INTO "procrastinate_periodic_defers" VALUES('waypost.sweep_overdue','',1799183340);
INSERT INTO "procrastinate_periodic_defers" VALUES('waypost.sweep','',1799183340);
INSERT INTO "procrastinate_periodic_defers" VALUES('waypost.sweep_pending','',1799183340);
INSERT INTO "procrastinate_periodic_defers" VALUES('waypost.sweep_events','',1799182800);
CREATE TABLE procrastinate_workers (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        last_heartbeat TEXT NOT NULL
    );
CREATE TABLE "role_holders" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "role_id" TEXT NOT NULL REFERENCES "roles" ("id") ON DELETE CASCADE,
    "user_id" TEXT NOT NULL REFERENCES "users" ("id") ON DELETE CASCADE,
    CONSTRAINT "uid_role_holder_user_id_cf0cd9" UNIQUE ("user_id", "role_id")
);
INSERT INTO "role_holders" VALUES('664590741074f99ba59458520','664590741051bb4c20fa5b343','66459074105acf65c98bd5129');
INSERT INTO "role_holders" VALUES('66459074273d0ef64fb29d299','66459074102567249ee8c7016','6645907426c66477f76f7af43');
INSERT INTO "role_holders" VALUES('664590742d79bdd8708814b3a','66459074102567249ee8c7016','664590742cdb23dbf3df369d8');
INSERT INTO "role_holders" VALUES('66459074315a61511b3d55740','66459074102567249ee8c7016','6645907430f8cb7b78647fdf7');
INSERT INTO "role_holders" VALUES('66459074349b1ee0129a7d2c5','66459074102567249ee8c7016','66459074343add07f712c6d00');
INSERT INTO "role_holders" VALUES('6645907437e1f6b0ff80a208b','66459074102567249ee8c7016','664590743780c781d0713d0e4');
CREATE TABLE "roles" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "name" TEXT NOT NULL,
    "folded_name" TEXT NOT NULL,
    "permissions" TEXT,
    "tenant_id" TEXT NOT NULL REFERENCES "tenants" ("id") ON DELETE RESTRICT,
    CONSTRAINT "uid_roles_tenant__85ec67" UNIQUE ("tenant_id", "folded_name")
);
INSERT INTO "roles" VALUES('66459074102567249ee8c7016','member','member',NULL,'664590740ffc147812ffee78d');
INSERT INTO "roles" VALUES('66459074103ddbb00b5817a42','operator','operator',NULL,'664590740ffc147812ffee78d');
INSERT INTO "roles" VALUES('664590741047e9fa5df83cfe5','designer','designer',NULL,'664590740ffc147812ffee78d');
INSERT INTO "roles" VALUES('664590741051bb4c20fa5b343','admin','admin',NULL,'664590740ffc147812ffee78d');
CREATE TABLE "schedules" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "tenant_id" TEXT NOT NULL,
    "template_id" TEXT NOT NULL,
    "place" INT NOT NULL,
    "cron" TEXT NOT NULL,
    "timezone" TEXT NOT NULL,
    "missed" TEXT NOT NULL,
    "overlap" TEXT NOT NULL,
    "data" TEXT NOT NULL,
    "revision" INT NOT NULL,
    "next_at" TIMESTAMP,
    "due_at" TIMESTAMP,
    "last_at" TIMESTAMP,
    "last_outcome" TEXT,
    "last_message" TEXT,
    "last_instance_id" TEXT
);
CREATE TABLE "secrets" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "name" TEXT NOT NULL,
    "ciphertext" TEXT NOT NULL,
    "updated_at" TIMESTAMP NOT NULL,
    "tenant_id" TEXT NOT NULL REFERENCES "tenants" ("id") ON DELETE RESTRICT,
    CONSTRAINT "uid_secrets_tenant__279918" UNIQUE ("tenant_id", "name")
);
INSERT INTO "secrets" VALUES('664590743edf902b14735e06d','OUTSIDE','gAAAAABrPVwlxPHHLDUL6W6YroCm1RIYqFrLRqOWbN7hv3-Lxkvt5jXUJUtIc0XoKEwtJhtI6kLys2BMIs4dLHa6kcQptvulNDSNyiYGXhDZU_EeZ1L8BK0=','2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "secrets" VALUES('66459074421b6ee21b0acb0bc','TOKEN','gAAAAABrPVwl5pHRfmnqGYkkeyqZfoLY3BypTsKsX2dIz0ZzoaoLtyT8RFz9fRrvIXLWMqKtix7-L0UjzttX15Ro4NUbf87ZXA==','2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
CREATE TABLE "step_executions" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "instance_id" TEXT NOT NULL,
    "step_name" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "has_output" INT NOT NULL,
    "record" TEXT NOT NULL
);
INSERT INTO "step_executions" VALUES('664590744a7b64058ab796e69.0000001','664590744a7b64058ab796e69','work','ASSIGNED',0,'{"number":1,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user","awaiting":["6645907430f8cb7b78647fdf7"],"deadline_at":"2030-01-09T09:00:00Z"}}');
INSERT INTO "step_executions" VALUES('66459074518f3a37735d8a2c9.0000001','66459074518f3a37735d8a2c9','ask','ASSIGNED',0,'{"number":1,"step_id":"ask","step_name":"ask","step_type":"DATA_COLLECTION","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user","awaiting":["6645907430f8cb7b78647fdf7"],"form_schema":{"size":{"type":"integer","required":true}},"prefill":{}}}');
INSERT INTO "step_executions" VALUES('6645907456b0f86b65a0e8a2b.0000001','6645907456b0f86b65a0e8a2b','sign','ASSIGNED',0,'{"number":1,"step_id":"sign","step_name":"sign","step_type":"APPROVAL","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"group","awaiting":["664590743780c781d0713d0e4"],"watching":["664590743ba5c0785784cacf5"],"votes":[{"user_id":"66459074343add07f712c6d00","decision":"APPROVED","at":"2030-01-07T09:00:00Z"}],"votes_needed":2}}');
INSERT INTO "step_executions" VALUES('664590745ba6709c3fdef443f.0000001','664590745ba6709c3fdef443f','wait','IN_PROGRESS',0,'{"number":1,"step_id":"wait","step_name":"wait","step_type":"TIMER_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('6645907461240e6a33ea2671d.0000001','6645907461240e6a33ea2671d','retry','IN_PROGRESS',0,'{"number":1,"step_id":"retry","step_name":"retry","step_type":"AUTOMATED_ACTION","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/retry","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"error":{"code":"HTTP_ERROR","message":"The server answered with status 503.","trace":"HTTP 503 Service Unavailable\n\nnull"},"attempt":1,"attempt_started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('664590746ab2bbd11329e2bf5.0000001','664590746ab2bbd11329e2bf5','fork','COMPLETED',1,'{"number":1,"step_id":"fork","step_name":"fork","step_type":"PARALLEL_GATEWAY","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","output":{"stepType":"PARALLEL_GATEWAY"},"outcome":"COMPLETED"}');
INSERT INTO "step_executions" VALUES('664590746ab2bbd11329e2bf5.0000002','664590746ab2bbd11329e2bf5','early','COMPLETED',1,'{"number":2,"step_id":"early","step_name":"early","step_type":"AUTOMATED_ACTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/early","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"output":{"stepType":"AUTOMATED_ACTION","status":200,"body":null},"outcome":"COMPLETED","attempt":1,"attempt_started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('664590746ab2bbd11329e2bf5.0000003','664590746ab2bbd11329e2bf5','work','ASSIGNED',0,'{"number":3,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user","awaiting":["6645907430f8cb7b78647fdf7"]}}');
INSERT INTO "step_executions" VALUES('66459074751520292a3a752bf.0000001','66459074751520292a3a752bf','sub','IN_PROGRESS',0,'{"number":1,"step_id":"sub","step_name":"sub","step_type":"SUB_WORKFLOW","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z","input":{"template":"child","data":{}},"attempt":1,"child_id":"664590747bd7429320ea540f9"}');
INSERT INTO "step_executions" VALUES('664590747c31ace53ace6fa40.0000001','664590747c31ace53ace6fa40','each','IN_PROGRESS',0,'{"number":1,"step_id":"each","step_name":"each","step_type":"FOR_EACH","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('664590747bd7429320ea540f9.0000001','664590747bd7429320ea540f9','wait','IN_PROGRESS',0,'{"number":1,"step_id":"wait","step_name":"wait","step_type":"TIMER_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('6645907482eca4b6dd75b9682.0000001','6645907482eca4b6dd75b9682','hear','IN_PROGRESS',0,'{"number":1,"step_id":"hear","step_name":"hear","step_type":"WAIT_FOR_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('664590748904dd50f916a37d1.0000001','664590748904dd50f916a37d1','wait','IN_PROGRESS',0,'{"number":1,"step_id":"wait","step_name":"wait","step_type":"TIMER_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('664590748e390f761981fbe6a.0000001','664590748e390f761981fbe6a','failed','FAILED',0,'{"number":1,"step_id":"failed","step_name":"failed","step_type":"AUTOMATED_ACTION","visit":1,"status":"FAILED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/failed","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"outcome":"FAILED","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"},"attempt":1,"attempt_started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('6645907496f547cd43065a0ae.0000001','6645907496f547cd43065a0ae','do','COMPLETED',1,'{"number":1,"step_id":"do","step_name":"do","step_type":"AUTOMATED_ACTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/do","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"output":{"stepType":"AUTOMATED_ACTION","status":200,"body":null},"outcome":"COMPLETED","attempt":1,"attempt_started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('6645907496f547cd43065a0ae.0000002','6645907496f547cd43065a0ae','work','CANCELLED',0,'{"number":2,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"CANCELLED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user"}}');
INSERT INTO "step_executions" VALUES('66459074ab2fd9b3b377e0cec.0000001','66459074ab2fd9b3b377e0cec','queued','IN_PROGRESS',0,'{"number":1,"step_id":"queued","step_name":"queued","step_type":"AUTOMATED_ACTION","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/queued","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"attempt":1}');
INSERT INTO "step_executions" VALUES('6645907496f547cd43065a0ae.0000003','6645907496f547cd43065a0ae','do','IN_PROGRESS',0,'{"number":3,"step_id":"do","step_name":"do","step_type":"AUTOMATED_ACTION","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/undo","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"attempt":1,"compensates":1}');
CREATE TABLE "tallies" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "count" BIGINT NOT NULL
);
CREATE TABLE "template_versions" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "number" INT NOT NULL,
    "definition" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "rolled_back_from" INT,
    "published_by_id" TEXT,
    "published_at" TIMESTAMP NOT NULL,
    "template_id" TEXT NOT NULL REFERENCES "templates" ("id") ON DELETE CASCADE,
    CONSTRAINT "uid_template_ve_templat_eac4a9" UNIQUE ("template_id", "number")
);
INSERT INTO "template_versions" VALUES('66459074445b87b580653b99a.0000001',1,'{"name":"task","steps":[{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]},"deadline":{"hours":48}}]}','{"name":"task","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'66459074105acf65c98bd5129','2030-01-07 09:00:00.000000+00:00','66459074445b87b580653b99a');
INSERT INTO "template_versions" VALUES('664590744c856b97f12cbfd1f.0000001',1,'{"name":"form","steps":[{"id":"ask","type":"DATA_COLLECTION","config":{"formSchema":{"size":{"type":"integer","required":true}}},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]}}]}','{"name":"form","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'66459074105acf65c98bd5129','2030-01-07 09:00:00.000000+00:00','664590744c856b97f12cbfd1f');
INSERT INTO "template_versions" VALUES('664590745321d7b5bcfab56c8.0000001',1,'{"name":"approval","steps":[{"id":"sign","type":"APPROVAL","config":{"quorum":2},"nextSteps":[],"assignment":{"type":"group","group":"finance"}}]}','{"name":"approval","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'66459074105acf65c98bd5129','2030-01-07 09:00:00.000000+00:00','664590745321d7b5bcfab56c8');
INSERT INTO "template_versions" VALUES('66459074582f3c30901865cad.0000001',1,'{"name":"timer","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}]}','{"name":"timer","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'66459074105acf65c98bd5129','2030-01-07 09:00:00.000000+00:00','66459074582f3c30901865cad');
INSERT INTO "template_versions" VALUES('664590745d84c54a713068636.0000001',1,'{"name":"retry","steps":[{"id":"retry","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/retry","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[],"retry":{"count":1,"delaySeconds":3600}}]}','{"name":"retry","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'66459074105acf65c98bd5129','2030-01-07 09:00:00.000000+00:00','664590745d84c54a713068636');
INSERT INTO "template_versions" VALUES('66459074640d40b02ff06f919.0000001',1,'{"name":"join","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["early","work"]},{"id":"early","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/early","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["joined"]},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["joined"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"joined","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/joined","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}','{"name":"join","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'66459074105acf65c98bd5129','2030-01-07 09:00:00.000000+00:00','66459074640d40b02ff06f919');
INSERT INTO "template_versions" VALUES('664590746c8d04d832128f8a7.0000001',1,'{"name":"child","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}],"outputs":{"done":true}}','{"name":"child","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'66459074105acf65c98bd5129','2030-01-07 09:00:00.000000+00:00','664590746c8d04d832128f8a7');
INSERT INTO "template_versions" VALUES('664590747078187ea543cbc63.0000001',1,'{"name":"parent","steps":[{"id":"sub","type":"SUB_WORKFLOW","config":{"template":"child"},"nextSteps":[]}]}','{"name":"parent","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'66459074105acf65c98bd5129','2030-01-07 09:00:00.000000+00:00','664590747078187ea543cbc63');
INSERT INTO "template_versions" VALUES('6645907477610ca536f092501.0000001',1,'{"name":"items","steps":[{"id":"each","type":"FOR_EACH","config":{"items":[1,2,3],"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/items","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[],"retry":{"count":1,"delaySeconds":3600}}]}','{"name":"items","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'66459074105acf65c98bd5129','2030-01-07 09:00:00.000000+00:00','6645907477610ca536f092501');
INSERT INTO "template_versions" VALUES('664590747e5c93a68d2bce073.0000001',1,'{"name":"event","steps":[{"id":"hear","type":"WAIT_FOR_EVENT","config":{"event":"go","correlationKey":"key"},"nextSteps":[]}]}','{"name":"event","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":["go"]}',NULL,'66459074105acf65c98bd5129','2030-01-07 09:00:00.000000+00:00','664590747e5c93a68d2bce073');
INSERT INTO "template_versions" VALUES('664590748577c1dbb2c2b9df1.0000001',1,'{"name":"paused","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}]}','{"name":"paused","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'66459074105acf65c98bd5129','2030-01-07 09:00:00.000000+00:00','664590748577c1dbb2c2b9df1');
INSERT INTO "template_versions" VALUES('664590748a7315c8ddad9b0af.0000001',1,'{"name":"failed","steps":[{"id":"failed","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/failed","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}','{"name":"failed","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'66459074105acf65c98bd5129','2030-01-07 09:00:00.000000+00:00','664590748a7315c8ddad9b0af');
INSERT INTO "template_versions" VALUES('6645907490bf210e08432ff39.0000001',1,'{"name":"cancelling","steps":[{"id":"do","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/do","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["work"],"compensate":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/undo","headers":{"X-Token":"{{ secrets.TOKEN }}"}}}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]}}]}','{"name":"cancelling","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'66459074105acf65c98bd5129','2030-01-07 09:00:00.000000+00:00','6645907490bf210e08432ff39');
INSERT INTO "template_versions" VALUES('66459074a7076f39f3584823b.0000001',1,'{"name":"queued","steps":[{"id":"queued","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/queued","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}','{"name":"queued","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'66459074105acf65c98bd5129','2030-01-07 09:00:00.000000+00:00','66459074a7076f39f3584823b');
CREATE TABLE "templates" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "name" TEXT NOT NULL,
    "folded_name" TEXT NOT NULL,
    "category" TEXT,
    "draft" TEXT NOT NULL,
    "revision" INT NOT NULL,
    "latest_version" INT,
    "published" INT NOT NULL,
    "active" INT NOT NULL,
    "archived" INT NOT NULL,
    "webhook_token" TEXT NOT NULL UNIQUE,
    "created_at" TIMESTAMP NOT NULL,
    "updated_at" TIMESTAMP NOT NULL,
    "tenant_id" TEXT NOT NULL REFERENCES "tenants" ("id") ON DELETE RESTRICT
);
INSERT INTO "templates" VALUES('66459074445b87b580653b99a','task','task',NULL,'{"name":"task","steps":[{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]},"deadline":{"hours":48}}]}',1,1,1,1,0,'_C2wCsLZS4i9IDsbY8sso9n-YUrI806qyszhVwZ51qU','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "templates" VALUES('664590744c856b97f12cbfd1f','form','form',NULL,'{"name":"form","steps":[{"id":"ask","type":"DATA_COLLECTION","config":{"formSchema":{"size":{"type":"integer","required":true}}},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]}}]}',1,1,1,1,0,'quvGU8BAFiSr4C0mO93Z7viKfKyGpEaiXVcikSfvz7s','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "templates" VALUES('664590745321d7b5bcfab56c8','approval','approval',NULL,'{"name":"approval","steps":[{"id":"sign","type":"APPROVAL","config":{"quorum":2},"nextSteps":[],"assignment":{"type":"group","group":"finance"}}]}',1,1,1,1,0,'nmGgGV2yxVkzes6ieoUGmoiyoRZCQzBMj3rFIiXHhtk','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "templates" VALUES('66459074582f3c30901865cad','timer','timer',NULL,'{"name":"timer","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}]}',1,1,1,1,0,'IxzKlDI-e6gkJceDD7yFCmX8Tv5dwNziYHdu8KIa9pQ','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "templates" VALUES('664590745d84c54a713068636','retry','retry',NULL,'{"name":"retry","steps":[{"id":"retry","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/retry","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[],"retry":{"count":1,"delaySeconds":3600}}]}',1,1,1,1,0,'7_MYXv6EBNHipvPLAvqKpheES4qzShyNyrtqeldAL8M','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "templates" VALUES('66459074640d40b02ff06f919','join','join',NULL,'{"name":"join","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["early","work"]},{"id":"early","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/early","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["joined"]},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["joined"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"joined","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/joined","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}',1,1,1,1,0,'pQHycc3_NIPiM40zsDq-g5HzxnpJO5LigysTJJHmxfk','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "templates" VALUES('664590746c8d04d832128f8a7','child','child',NULL,'{"name":"child","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}],"outputs":{"done":true}}',1,1,1,1,0,'5Xa28iPIq320hSwMQbwoxj9ve_gXRgI2ufrPKDRWgSk','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "templates" VALUES('664590747078187ea543cbc63','parent','parent',NULL,'{"name":"parent","steps":[{"id":"sub","type":"SUB_WORKFLOW","config":{"template":"child"},"nextSteps":[]}]}',1,1,1,1,0,'RsSJ00RsX9sx6malI9NGgnjPUEUYgIpylN1ShtTWShE','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "templates" VALUES('6645907477610ca536f092501','items','items',NULL,'{"name":"items","steps":[{"id":"each","type":"FOR_EACH","config":{"items":[1,2,3],"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/items","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[],"retry":{"count":1,"delaySeconds":3600}}]}',1,1,1,1,0,'jYYTpNmrp-dSBFZ5LyM9EBPd8NER9_6swOWYvozL7qQ','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "templates" VALUES('664590747e5c93a68d2bce073','event','event',NULL,'{"name":"event","steps":[{"id":"hear","type":"WAIT_FOR_EVENT","config":{"event":"go","correlationKey":"key"},"nextSteps":[]}]}',1,1,1,1,0,'OYMn6HaCju32hPVVtqhNCkKp82NiCHrM0C_1j2-6etI','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "templates" VALUES('664590748577c1dbb2c2b9df1','paused','paused',NULL,'{"name":"paused","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}]}',1,1,1,1,0,'VS_vB7NJ2_Bb72hWK0hsFHNOr_buMexbMBhO5i3HSpc','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "templates" VALUES('664590748a7315c8ddad9b0af','failed','failed',NULL,'{"name":"failed","steps":[{"id":"failed","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/failed","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}',1,1,1,1,0,'HNRXmqLRKTc1MVhhaVQKZ-Mh9885JjLp9ekg1M0LjaA','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "templates" VALUES('6645907490bf210e08432ff39','cancelling','cancelling',NULL,'{"name":"cancelling","steps":[{"id":"do","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/do","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["work"],"compensate":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/undo","headers":{"X-Token":"{{ secrets.TOKEN }}"}}}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]}}]}',1,1,1,1,0,'HWKzIP8fVEj_dq1uxh9lMQjcw9cv_5--JoOtd5W3-Us','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "templates" VALUES('66459074a7076f39f3584823b','queued','queued',NULL,'{"name":"queued","steps":[{"id":"queued","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/queued","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}',1,1,1,1,0,'lHXu0TzDcByZdJySn7VlAMTb-wrL-Q2d9SLj5v7P30s','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
CREATE TABLE "tenants" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "name" TEXT NOT NULL UNIQUE,
    "active" INT NOT NULL,
    "is_first" INT NOT NULL,
    "epoch" BIGINT NOT NULL,
    "created_at" TIMESTAMP NOT NULL
);
INSERT INTO "tenants" VALUES('664590740ffc147812ffee78d','default',1,1,42,'2030-01-07 09:00:00.000000+00:00');
CREATE TABLE "ticket_comments" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "author_id" TEXT,
    "instance_id" TEXT,
    "body" TEXT NOT NULL,
    "created_at" TIMESTAMP NOT NULL
);
CREATE TABLE "ticket_rotations" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "user_id" TEXT NOT NULL
);
CREATE TABLE "tickets" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "tenant_id" TEXT NOT NULL,
    "number" INT NOT NULL,
    "title" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "search_text" TEXT NOT NULL,
    "status" VARCHAR(16) NOT NULL  /* OPEN: OPEN\nIN_PROGRESS: IN_PROGRESS\nWAITING: WAITING\nRESOLVED: RESOLVED\nCLOSED: CLOSED */,
    "priority" VARCHAR(16) NOT NULL  /* LOW: LOW\nNORMAL: NORMAL\nHIGH: HIGH\nURGENT: URGENT */,
    "assignee_id" TEXT,
    "creator_id" TEXT,
    "instance_id" TEXT,
    "comment_count" INT NOT NULL,
    "created_at" TIMESTAMP NOT NULL,
    "updated_at" TIMESTAMP NOT NULL,
    CONSTRAINT "uid_tickets_tenant__7d66c2" UNIQUE ("tenant_id", "number")
);
CREATE TABLE "tortoise_migrations" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "app" VARCHAR(255) NOT NULL,
    "name" VARCHAR(255) NOT NULL,
    "applied_at" TIMESTAMP NOT NULL,
    CONSTRAINT "uid_tortoise_mi_app_3803a5" UNIQUE ("app", "name")
);
INSERT INTO "tortoise_migrations" VALUES(1,'waypost','0001_tables','2027-01-05 21:09:56.771215+00:00');
INSERT INTO "tortoise_migrations" VALUES(2,'waypost','0002_queue_and_partial_indexes','2027-01-05 21:09:56.823560+00:00');
CREATE TABLE "users" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "manager_id" TEXT,
    "timezone" TEXT NOT NULL,
    "active" INT NOT NULL,
    "password_hash" TEXT,
    "delegate_id" TEXT,
    "delegation_starts_at" TIMESTAMP,
    "delegation_ends_at" TIMESTAMP,
    "created_at" TIMESTAMP NOT NULL,
    "tenant_id" TEXT NOT NULL REFERENCES "tenants" ("id") ON DELETE RESTRICT,
    CONSTRAINT "uid_users_tenant__2db383" UNIQUE ("tenant_id", "email")
);
INSERT INTO "users" VALUES('66459074105acf65c98bd5129','admin@localhost','Administrator',NULL,'UTC',1,NULL,NULL,NULL,NULL,'2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "users" VALUES('6645907426c66477f76f7af43','max@example.com','Max',NULL,'UTC',1,NULL,NULL,NULL,NULL,'2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "users" VALUES('664590742cdb23dbf3df369d8','ana@example.com','Ana','6645907426c66477f76f7af43','UTC',1,NULL,NULL,NULL,NULL,'2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "users" VALUES('6645907430f8cb7b78647fdf7','lee@example.com','Lee',NULL,'UTC',1,NULL,NULL,NULL,NULL,'2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "users" VALUES('66459074343add07f712c6d00','fay@example.com','Fay',NULL,'UTC',1,NULL,NULL,NULL,NULL,'2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
INSERT INTO "users" VALUES('664590743780c781d0713d0e4','fin@example.com','Fin',NULL,'UTC',1,NULL,NULL,NULL,NULL,'2030-01-07 09:00:00.000000+00:00','664590740ffc147812ffee78d');
CREATE TABLE "variables" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "value" TEXT NOT NULL
);
CREATE INDEX "idx_assignments_assigne_a0f015" ON "assignments" ("assignee_id", "standing", "inbox_order", "template_id", "step_type", "deadline_at");
CREATE INDEX "idx_assignments_assigne_b1007e" ON "assignments" ("assignee_id", "instance_id");
CREATE INDEX "idx_attachments_attache_991931" ON "attachments" ("attached", "uploader_id");
CREATE INDEX "idx_attachment__attachm_4bccdd" ON "attachment_chunks" ("attachment_id");
CREATE INDEX "idx_attachment__instanc_c3bb12" ON "attachment_links" ("instance_id");
CREATE INDEX "idx_attachment__attachm_8da259" ON "attachment_links" ("attachment_id");
CREATE INDEX "idx_audit_entri_tenant__4f9a56" ON "audit_entries" ("tenant_id", "at");
CREATE INDEX "idx_audit_entri_tenant__3f37ed" ON "audit_entries" ("tenant_id", "action", "at");
CREATE INDEX "idx_audit_entri_actor_i_28a8b5" ON "audit_entries" ("actor_id", "at");
CREATE INDEX "idx_audit_entri_subject_1efc42" ON "audit_entries" ("subject_id");
CREATE INDEX "idx_events_expires_bd9a29" ON "events" ("expires_at");
CREATE INDEX "idx_events_address_691304" ON "events" ("address", "created_at", "id");
CREATE INDEX "idx_event_waits_address_fa23bb" ON "event_waits" ("address", "created_at", "id");
CREATE INDEX "idx_instances_tenant__c06bed" ON "instances" ("tenant_id", "created_at");
CREATE INDEX "idx_instances_tenant__e8b821" ON "instances" ("tenant_id", "updated_at");
CREATE INDEX "idx_instances_tenant__088ee0" ON "instances" ("tenant_id", "status", "created_at", "template_id", "priority", "initiator_id");
CREATE INDEX "idx_instances_tenant__9f2289" ON "instances" ("tenant_id", "priority", "created_at", "template_id", "status", "initiator_id");
CREATE INDEX "idx_instances_tenant__73cff5" ON "instances" ("tenant_id", "trigger_type", "created_at");
CREATE INDEX "idx_instances_templat_b873f9" ON "instances" ("template_id", "created_at");
CREATE INDEX "idx_notificatio_user_id_8d780e" ON "notifications" ("user_id", "created_at");
CREATE INDEX "idx_password_at_forgott_63bbb0" ON "password_attempts" ("forgotten_at");
CREATE INDEX "idx_schedules_templat_c49c50" ON "schedules" ("template_id");
CREATE INDEX "idx_schedules_due_at_d403de" ON "schedules" ("due_at");
CREATE INDEX "idx_credentials_user_id_7230a6" ON "credentials" ("user_id");
CREATE INDEX "idx_templates_tenant__0c5750" ON "templates" ("tenant_id", "folded_name");
CREATE INDEX "idx_tickets_instanc_d32a29" ON "tickets" ("instance_id");
CREATE INDEX "idx_tickets_assigne_dd5709" ON "tickets" ("assignee_id", "status");
CREATE INDEX "idx_tickets_tenant__a2d103" ON "tickets" ("tenant_id", "status", "number");
CREATE INDEX waypost_jobs_ready ON procrastinate_jobs (queue_name, share, priority DESC, id)
    WHERE status = 'todo' AND scheduled_at IS NULL;
CREATE INDEX waypost_jobs_doing ON procrastinate_jobs (worker_id) WHERE status = 'doing';
CREATE UNIQUE INDEX waypost_jobs_queueing_lock ON procrastinate_jobs (queueing_lock)
    WHERE status = 'todo' AND queueing_lock IS NOT NULL;
CREATE INDEX waypost_jobs_scheduled ON procrastinate_jobs (scheduled_at)
    WHERE status = 'todo' AND scheduled_at IS NOT NULL;
CREATE INDEX waypost_jobs_locked ON procrastinate_jobs (lock) WHERE lock IS NOT NULL;
CREATE TRIGGER waypost_job_finished AFTER UPDATE OF status ON procrastinate_jobs
    WHEN new.status = 'succeeded' BEGIN
        DELETE FROM procrastinate_jobs WHERE id = new.id;
    END;
CREATE TRIGGER waypost_periodic_job_deferred AFTER INSERT ON procrastinate_jobs
    WHEN new.periodic_id IS NOT NULL BEGIN
        REPLACE INTO procrastinate_periodic_defers
        VALUES (new.task_name, new.periodic_id, json_extract(new.args, '$.timestamp'));
    END;
CREATE TRIGGER waypost_worker_gone AFTER DELETE ON procrastinate_workers BEGIN
        UPDATE procrastinate_jobs SET worker_id = NULL
        WHERE status = 'doing' AND worker_id = old.id;
    END;
CREATE INDEX instances_due ON instances (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX instances_initiator ON instances (initiator_id, created_at)
    WHERE initiator_id IS NOT NULL;
CREATE INDEX instances_correlation ON instances (correlation_id) WHERE correlation_id IS NOT NULL;
CREATE INDEX instances_unfinished ON instances (template_id, status, id) WHERE finished_at IS NULL;
CREATE INDEX instances_open ON instances (tenant_id, updated_at)
    WHERE status IN ('PENDING', 'RUNNING', 'PAUSED');
CREATE INDEX instances_keyed ON instances (business_key) WHERE business_key IS NOT NULL;
CREATE INDEX instances_parent ON instances (parent_id) WHERE parent_id IS NOT NULL;
CREATE UNIQUE INDEX instances_idempotency ON instances (idempotency_key)
    WHERE idempotency_key IS NOT NULL;
CREATE UNIQUE INDEX instances_business_key ON instances (template_id, business_key)
    WHERE business_key IS NOT NULL AND status IN ('PENDING', 'RUNNING', 'PAUSED');
CREATE INDEX step_executions_output ON step_executions (instance_id, step_name, id)
    WHERE has_output;
CREATE INDEX notifications_unread ON notifications (user_id, created_at) WHERE read_at IS NULL;
CREATE INDEX notifications_instance ON notifications (instance_id)
;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tortoise_migrations',2);
INSERT INTO "sqlite_sequence" VALUES('procrastinate_workers',2);
INSERT INTO "sqlite_sequence" VALUES('procrastinate_jobs',19);
COMMIT;
