BEGIN TRANSACTION;
CREATE TABLE "activities" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "record" TEXT NOT NULL
);
INSERT INTO "activities" VALUES('6648d5c980e700b985750faa0.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5c969fa3a6eb97016b80","details":null}');
INSERT INTO "activities" VALUES('6648d5c980e700b985750faa0.0000002','{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"work","actor_id":null,"details":{"userIds":["6648d5c96d8eb117ac7b7d6d4"],"count":1}}');
INSERT INTO "activities" VALUES('6648d5c9855617ec9f3ba0561.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5c969fa3a6eb97016b80","details":null}');
INSERT INTO "activities" VALUES('6648d5c9855617ec9f3ba0561.0000002','{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"ask","actor_id":null,"details":{"userIds":["6648d5c96d8eb117ac7b7d6d4"],"count":1}}');
INSERT INTO "activities" VALUES('6648d5c98992093b17cb92840.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5c969fa3a6eb97016b80","details":null}');
INSERT INTO "activities" VALUES('6648d5c98992093b17cb92840.0000002','{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"sign","actor_id":null,"details":{"userIds":["6648d5c97077c85e0681cf2e7","6648d5c9733bea97426b3a3a8"],"count":2}}');
INSERT INTO "activities" VALUES('6648d5c98d71c918da07d6f3e.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5c969fa3a6eb97016b80","details":null}');
INSERT INTO "activities" VALUES('6648d5c98d71c918da07d6f3e.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"wait","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6648d5c9926214b5835a85ac8.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5c969fa3a6eb97016b80","details":null}');
INSERT INTO "activities" VALUES('6648d5c9926214b5835a85ac8.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"retry","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6648d5c9926214b5835a85ac8.0000003','{"sequence":3,"action":"STEP_ATTEMPT_FAILED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"retry","actor_id":null,"details":{"attempt":1,"code":"HTTP_ERROR","retryAt":"2030-01-07T10:03:30.147718+00:00"}}');
INSERT INTO "activities" VALUES('6648d5c99d106517d12390f98.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5c969fa3a6eb97016b80","details":null}');
INSERT INTO "activities" VALUES('6648d5c99d106517d12390f98.0000002','{"sequence":2,"action":"STEP_COMPLETED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"fork","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6648d5c99d106517d12390f98.0000003','{"sequence":3,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":2,"step_id":"early","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6648d5c99d106517d12390f98.0000004','{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":3,"step_id":"work","actor_id":null,"details":{"userIds":["6648d5c96d8eb117ac7b7d6d4"],"count":1}}');
INSERT INTO "activities" VALUES('6648d5c99d106517d12390f98.0000005','{"sequence":5,"action":"STEP_COMPLETED","at":"2030-01-07T09:00:00Z","execution":2,"step_id":"early","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6648d5c9a59b6f707c3ab11c2.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5c969fa3a6eb97016b80","details":null}');
INSERT INTO "activities" VALUES('6648d5c9a59b6f707c3ab11c2.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"sub","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6648d5c9a72611b0361c41c54.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6648d5c9a72611b0361c41c54.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"wait","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6648d5c9aad415c6dd0822bd8.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5c969fa3a6eb97016b80","details":null}');
INSERT INTO "activities" VALUES('6648d5c9aad415c6dd0822bd8.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"each","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6648d5c9b0746bda30018b9a4.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5c969fa3a6eb97016b80","details":null}');
INSERT INTO "activities" VALUES('6648d5c9b0746bda30018b9a4.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"hear","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6648d5c9b9e3a6bd570f447d9.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5c969fa3a6eb97016b80","details":null}');
INSERT INTO "activities" VALUES('6648d5c9b9e3a6bd570f447d9.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"wait","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6648d5c9c0885ce4fcecdde5d.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5c969fa3a6eb97016b80","details":null}');
INSERT INTO "activities" VALUES('6648d5c9c0885ce4fcecdde5d.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"failed","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6648d5c9c94907c63ce5efb71.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5c969fa3a6eb97016b80","details":null}');
INSERT INTO "activities" VALUES('6648d5c9c94907c63ce5efb71.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"do","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6648d5c9c0885ce4fcecdde5d.0000003','{"sequence":3,"action":"STEP_FAILED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"failed","actor_id":null,"details":{"code":"HTTP_ERROR"}}');
INSERT INTO "activities" VALUES('6648d5c9c0885ce4fcecdde5d.0000004','{"sequence":4,"action":"WORKFLOW_FAILED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":null,"details":{"code":"HTTP_ERROR","message":"The server answered with status 400.","stepId":"failed"}}');
INSERT INTO "activities" VALUES('6648d5c9c94907c63ce5efb71.0000003','{"sequence":3,"action":"STEP_COMPLETED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"do","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6648d5c9c94907c63ce5efb71.0000004','{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":2,"step_id":"work","actor_id":null,"details":{"userIds":["6648d5c96d8eb117ac7b7d6d4"],"count":1}}');
INSERT INTO "activities" VALUES('6648d5c98992093b17cb92840.0000003','{"sequence":3,"action":"STEP_VOTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"sign","actor_id":"6648d5c97077c85e0681cf2e7","details":{"outcome":"APPROVED"}}');
INSERT INTO "activities" VALUES('6648d5c9b9e3a6bd570f447d9.0000003','{"sequence":3,"action":"WORKFLOW_PAUSED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5c9473d5def1bcfb63d5","details":null}');
INSERT INTO "activities" VALUES('6648d5c9e57b5fa79d095aa38.0000001','{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5c969fa3a6eb97016b80","details":null}');
INSERT INTO "activities" VALUES('6648d5c9e57b5fa79d095aa38.0000002','{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"queued","actor_id":null,"details":null}');
INSERT INTO "activities" VALUES('6648d5c9c94907c63ce5efb71.0000005','{"sequence":5,"action":"STEP_CANCELLED","at":"2030-01-07T09:00:00Z","execution":2,"step_id":"work","actor_id":null,"details":{"reason":"The instance was cancelled."}}');
INSERT INTO "activities" VALUES('6648d5c9c94907c63ce5efb71.0000006','{"sequence":6,"action":"WORKFLOW_CANCELLING","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5c9473d5def1bcfb63d5","details":{"reason":null}}');
INSERT INTO "activities" VALUES('6648d5c9c94907c63ce5efb71.0000007','{"sequence":7,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":3,"step_id":"do","actor_id":null,"details":{"compensates":1}}');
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
INSERT INTO "assignments" VALUES('6648d5c980e700b985750faa0.0000001.6648d5c96d8eb117ac7b7d6d4','6648d5c96d8eb117ac7b7d6d4','6648d5c946ea9108083afc702','6648d5c97ba1f91774365a8dd','6648d5c980e700b985750faa0','6648d5c980e700b985750faa0.0000001','MANUAL_TASK','AWAITED','2030-01-09 09:00:00.000000+00:00','30203001090900006648d5c980e700b985750faa0.0000001');
INSERT INTO "assignments" VALUES('6648d5c9855617ec9f3ba0561.0000001.6648d5c96d8eb117ac7b7d6d4','6648d5c96d8eb117ac7b7d6d4','6648d5c946ea9108083afc702','6648d5c9825f0d2ea19df6ca4','6648d5c9855617ec9f3ba0561','6648d5c9855617ec9f3ba0561.0000001','DATA_COLLECTION','AWAITED',NULL,'31203001070900006648d5c9855617ec9f3ba0561.0000001');
INSERT INTO "assignments" VALUES('6648d5c98992093b17cb92840.0000001.6648d5c9733bea97426b3a3a8','6648d5c9733bea97426b3a3a8','6648d5c946ea9108083afc702','6648d5c9869e9624da5f51f52','6648d5c98992093b17cb92840','6648d5c98992093b17cb92840.0000001','APPROVAL','AWAITED',NULL,'31203001070900006648d5c98992093b17cb92840.0000001');
INSERT INTO "assignments" VALUES('6648d5c98992093b17cb92840.0000001.6648d5c97077c85e0681cf2e7','6648d5c97077c85e0681cf2e7','6648d5c946ea9108083afc702','6648d5c9869e9624da5f51f52','6648d5c98992093b17cb92840','6648d5c98992093b17cb92840.0000001','APPROVAL','PAST',NULL,'31203001070900006648d5c98992093b17cb92840.0000001');
INSERT INTO "assignments" VALUES('6648d5c98992093b17cb92840.0000001.6648d5c976920a434f069438e','6648d5c976920a434f069438e','6648d5c946ea9108083afc702','6648d5c9869e9624da5f51f52','6648d5c98992093b17cb92840','6648d5c98992093b17cb92840.0000001','APPROVAL','WATCHED',NULL,'31203001070900006648d5c98992093b17cb92840.0000001');
INSERT INTO "assignments" VALUES('6648d5c99d106517d12390f98.0000003.6648d5c96d8eb117ac7b7d6d4','6648d5c96d8eb117ac7b7d6d4','6648d5c946ea9108083afc702','6648d5c996e1a1ba16aa641a8','6648d5c99d106517d12390f98','6648d5c99d106517d12390f98.0000003','MANUAL_TASK','AWAITED',NULL,'31203001070900006648d5c99d106517d12390f98.0000003');
INSERT INTO "assignments" VALUES('6648d5c9c94907c63ce5efb71.0000002.6648d5c96d8eb117ac7b7d6d4','6648d5c96d8eb117ac7b7d6d4','6648d5c946ea9108083afc702','6648d5c9c35c79ff71cfa4c10','6648d5c9c94907c63ce5efb71','6648d5c9c94907c63ce5efb71.0000002','MANUAL_TASK','PAST',NULL,'31203001070900006648d5c9c94907c63ce5efb71.0000002');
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
INSERT INTO "attempts" VALUES('6648d5c9926214b5835a85ac8.0000001.0000002.0000001','{"execution":1,"item":null,"number":1,"started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","error":{"code":"HTTP_ERROR","message":"The server answered with status 503.","trace":"HTTP 503 Service Unavailable\n\nnull"}}');
INSERT INTO "attempts" VALUES('6648d5c9aad415c6dd0822bd8.0000001-1.0000003.0000001','{"execution":1,"item":1,"number":1,"started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","error":{"code":"HTTP_ERROR","message":"The server answered with status 503.","trace":"HTTP 503 Service Unavailable\n\nnull"}}');
INSERT INTO "attempts" VALUES('6648d5c9c0885ce4fcecdde5d.0000001.0000002.0000001','{"execution":1,"item":null,"number":1,"started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"}}');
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
INSERT INTO "audit_entries" VALUES('6648d5c947d99ac74cb1fbd59','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00',NULL,'USER_CREATED','USER','6648d5c9473d5def1bcfb63d5','{"email":"admin@localhost","name":"Administrator","roles":["admin"]}');
INSERT INTO "audit_entries" VALUES('6648d5c94b30429737d85cf54','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00',NULL,'TOKEN_CREATED','CREDENTIAL','WAYPOST_ADMIN_TOKEN',NULL);
INSERT INTO "audit_entries" VALUES('6648d5c9648d3f7055d67ce74','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','USER_CREATED','USER','6648d5c9641c7ddfd4458f1c0','{"email":"max@example.com","name":"Max","roles":["member"]}');
INSERT INTO "audit_entries" VALUES('6648d5c9685d59b55e222ef32','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TOKEN_CREATED','CREDENTIAL','6648d5c9684e6ad43fc3087e9','{"name":"test","user":"max@example.com"}');
INSERT INTO "audit_entries" VALUES('6648d5c96a7fadc4c12687eed','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','USER_CREATED','USER','6648d5c969fa3a6eb97016b80','{"email":"ana@example.com","name":"Ana","managerId":"6648d5c9641c7ddfd4458f1c0","roles":["member"]}');
INSERT INTO "audit_entries" VALUES('6648d5c96c5d3ab9f24e41d03','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TOKEN_CREATED','CREDENTIAL','6648d5c96c4f52f4f541ee76d','{"name":"test","user":"ana@example.com"}');
INSERT INTO "audit_entries" VALUES('6648d5c96dec5c360d7855fe6','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','USER_CREATED','USER','6648d5c96d8eb117ac7b7d6d4','{"email":"lee@example.com","name":"Lee","roles":["member"]}');
INSERT INTO "audit_entries" VALUES('6648d5c96fb10e3696a55023f','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TOKEN_CREATED','CREDENTIAL','6648d5c96fa3e679e35915012','{"name":"test","user":"lee@example.com"}');
INSERT INTO "audit_entries" VALUES('6648d5c970d2e400a421b977e','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','USER_CREATED','USER','6648d5c97077c85e0681cf2e7','{"email":"fay@example.com","name":"Fay","roles":["member"]}');
INSERT INTO "audit_entries" VALUES('6648d5c9726f0221c504fe3ab','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TOKEN_CREATED','CREDENTIAL','6648d5c972624a91fa8f3b525','{"name":"test","user":"fay@example.com"}');
INSERT INTO "audit_entries" VALUES('6648d5c97398e9c0be2f2eec6','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','USER_CREATED','USER','6648d5c9733bea97426b3a3a8','{"email":"fin@example.com","name":"Fin","roles":["member"]}');
INSERT INTO "audit_entries" VALUES('6648d5c9755152a966a304986','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TOKEN_CREATED','CREDENTIAL','6648d5c97543c84f1c4bf71ca','{"name":"test","user":"fin@example.com"}');
INSERT INTO "audit_entries" VALUES('6648d5c976fb66e9e76f2c9fc','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','GROUP_CREATED','GROUP','6648d5c976920a434f069438e','{"name":"finance","added":["6648d5c969fa3a6eb97016b80","6648d5c97077c85e0681cf2e7","6648d5c9733bea97426b3a3a8"]}');
INSERT INTO "audit_entries" VALUES('6648d5c978fb45f6e652ef320','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','SECRET_SET','SECRET','6648d5c978a06a91771a13c01','{"name":"OUTSIDE"}');
INSERT INTO "audit_entries" VALUES('6648d5c97a0a98dc37376c1ac','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','SECRET_SET','SECRET','6648d5c979faf11eba8e276ed','{"name":"TOKEN"}');
INSERT INTO "audit_entries" VALUES('6648d5c97bc0e85aed3b1e0b1','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_CREATED','TEMPLATE','6648d5c97ba1f91774365a8dd','{"name":"task"}');
INSERT INTO "audit_entries" VALUES('6648d5c97d7df7718856a7a85','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_PUBLISHED','TEMPLATE','6648d5c97ba1f91774365a8dd','{"name":"task","version":1}');
INSERT INTO "audit_entries" VALUES('6648d5c980e700b985750faa0.0000001','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c969fa3a6eb97016b80','WORKFLOW_STARTED','INSTANCE','6648d5c980e700b985750faa0',NULL);
INSERT INTO "audit_entries" VALUES('6648d5c9826e84d57b06d68f0','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_CREATED','TEMPLATE','6648d5c9825f0d2ea19df6ca4','{"name":"form"}');
INSERT INTO "audit_entries" VALUES('6648d5c983ab349c62c1d7a67','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_PUBLISHED','TEMPLATE','6648d5c9825f0d2ea19df6ca4','{"name":"form","version":1}');
INSERT INTO "audit_entries" VALUES('6648d5c9855617ec9f3ba0561.0000001','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c969fa3a6eb97016b80','WORKFLOW_STARTED','INSTANCE','6648d5c9855617ec9f3ba0561',NULL);
INSERT INTO "audit_entries" VALUES('6648d5c986b20970ce97c57d9','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_CREATED','TEMPLATE','6648d5c9869e9624da5f51f52','{"name":"approval"}');
INSERT INTO "audit_entries" VALUES('6648d5c987f4e611fad269695','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_PUBLISHED','TEMPLATE','6648d5c9869e9624da5f51f52','{"name":"approval","version":1}');
INSERT INTO "audit_entries" VALUES('6648d5c98992093b17cb92840.0000001','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c969fa3a6eb97016b80','WORKFLOW_STARTED','INSTANCE','6648d5c98992093b17cb92840',NULL);
INSERT INTO "audit_entries" VALUES('6648d5c98ac55cc56092bdbce','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_CREATED','TEMPLATE','6648d5c98ab69bab78c1d58eb','{"name":"timer"}');
INSERT INTO "audit_entries" VALUES('6648d5c98bf2c769253ca9cb2','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_PUBLISHED','TEMPLATE','6648d5c98ab69bab78c1d58eb','{"name":"timer","version":1}');
INSERT INTO "audit_entries" VALUES('6648d5c98d71c918da07d6f3e.0000001','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c969fa3a6eb97016b80','WORKFLOW_STARTED','INSTANCE','6648d5c98d71c918da07d6f3e',NULL);
INSERT INTO "audit_entries" VALUES('6648d5c98f1771b6dc0597f89','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_CREATED','TEMPLATE','6648d5c98efeca2d01d76f5d1','{"name":"retry"}');
INSERT INTO "audit_entries" VALUES('6648d5c990aa92afa8d48def7','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_PUBLISHED','TEMPLATE','6648d5c98efeca2d01d76f5d1','{"name":"retry","version":1}');
INSERT INTO "audit_entries" VALUES('6648d5c9926214b5835a85ac8.0000001','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c969fa3a6eb97016b80','WORKFLOW_STARTED','INSTANCE','6648d5c9926214b5835a85ac8',NULL);
INSERT INTO "audit_entries" VALUES('6648d5c996f1e32c01e80da13','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_CREATED','TEMPLATE','6648d5c996e1a1ba16aa641a8','{"name":"join"}');
INSERT INTO "audit_entries" VALUES('6648d5c99ab881289d5311f64','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_PUBLISHED','TEMPLATE','6648d5c996e1a1ba16aa641a8','{"name":"join","version":1}');
INSERT INTO "audit_entries" VALUES('6648d5c99d106517d12390f98.0000001','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c969fa3a6eb97016b80','WORKFLOW_STARTED','INSTANCE','6648d5c99d106517d12390f98',NULL);
INSERT INTO "audit_entries" VALUES('6648d5c99f12a456bda9a144c','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_CREATED','TEMPLATE','6648d5c99f03d2520a3f30b7e','{"name":"child"}');
INSERT INTO "audit_entries" VALUES('6648d5c9a0e6f7b15855c7cbc','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_PUBLISHED','TEMPLATE','6648d5c99f03d2520a3f30b7e','{"name":"child","version":1}');
INSERT INTO "audit_entries" VALUES('6648d5c9a219d21a6fb4198fe','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_CREATED','TEMPLATE','6648d5c9a1f2016b2e6b53762','{"name":"parent"}');
INSERT INTO "audit_entries" VALUES('6648d5c9a401ebed7d4fb16d0','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_PUBLISHED','TEMPLATE','6648d5c9a1f2016b2e6b53762','{"name":"parent","version":1}');
INSERT INTO "audit_entries" VALUES('6648d5c9a59b6f707c3ab11c2.0000001','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c969fa3a6eb97016b80','WORKFLOW_STARTED','INSTANCE','6648d5c9a59b6f707c3ab11c2',NULL);
INSERT INTO "audit_entries" VALUES('6648d5c9a7df4b18e53c81917','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_CREATED','TEMPLATE','6648d5c9a7d07e7a3e161f597','{"name":"items"}');
INSERT INTO "audit_entries" VALUES('6648d5c9a958c54cbc3ce04da','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_PUBLISHED','TEMPLATE','6648d5c9a7d07e7a3e161f597','{"name":"items","version":1}');
INSERT INTO "audit_entries" VALUES('6648d5c9aad415c6dd0822bd8.0000001','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c969fa3a6eb97016b80','WORKFLOW_STARTED','INSTANCE','6648d5c9aad415c6dd0822bd8',NULL);
INSERT INTO "audit_entries" VALUES('6648d5c9ac64376398fa2b7ef','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_CREATED','TEMPLATE','6648d5c9ac5104fd31edb4fb9','{"name":"event"}');
INSERT INTO "audit_entries" VALUES('6648d5c9ae729d5ef2b8c3aef','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_PUBLISHED','TEMPLATE','6648d5c9ac5104fd31edb4fb9','{"name":"event","version":1}');
INSERT INTO "audit_entries" VALUES('6648d5c9b0746bda30018b9a4.0000001','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c969fa3a6eb97016b80','WORKFLOW_STARTED','INSTANCE','6648d5c9b0746bda30018b9a4',NULL);
INSERT INTO "audit_entries" VALUES('6648d5c9b2fb51942add45096','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_CREATED','TEMPLATE','6648d5c9b2ebdb8fdef50546b','{"name":"paused"}');
INSERT INTO "audit_entries" VALUES('6648d5c9b69ba78c3d5fb1475','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_PUBLISHED','TEMPLATE','6648d5c9b2ebdb8fdef50546b','{"name":"paused","version":1}');
INSERT INTO "audit_entries" VALUES('6648d5c9b9e3a6bd570f447d9.0000001','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c969fa3a6eb97016b80','WORKFLOW_STARTED','INSTANCE','6648d5c9b9e3a6bd570f447d9',NULL);
INSERT INTO "audit_entries" VALUES('6648d5c9bc3f04f572316cec9','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_CREATED','TEMPLATE','6648d5c9bc2caeab182df2dce','{"name":"failed"}');
INSERT INTO "audit_entries" VALUES('6648d5c9bd938c15d8f5cb5cf','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_PUBLISHED','TEMPLATE','6648d5c9bc2caeab182df2dce','{"name":"failed","version":1}');
INSERT INTO "audit_entries" VALUES('6648d5c9c0885ce4fcecdde5d.0000001','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c969fa3a6eb97016b80','WORKFLOW_STARTED','INSTANCE','6648d5c9c0885ce4fcecdde5d',NULL);
INSERT INTO "audit_entries" VALUES('6648d5c9c36cdea13c478a929','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_CREATED','TEMPLATE','6648d5c9c35c79ff71cfa4c10','{"name":"cancelling"}');
INSERT INTO "audit_entries" VALUES('6648d5c9c644595176ab18006','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_PUBLISHED','TEMPLATE','6648d5c9c35c79ff71cfa4c10','{"name":"cancelling","version":1}');
INSERT INTO "audit_entries" VALUES('6648d5c9c94907c63ce5efb71.0000001','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c969fa3a6eb97016b80','WORKFLOW_STARTED','INSTANCE','6648d5c9c94907c63ce5efb71',NULL);
INSERT INTO "audit_entries" VALUES('6648d5c98992093b17cb92840.0000003','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c97077c85e0681cf2e7','STEP_VOTED','INSTANCE','6648d5c98992093b17cb92840','{"stepId":"sign","outcome":"APPROVED"}');
INSERT INTO "audit_entries" VALUES('6648d5c9b9e3a6bd570f447d9.0000003','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','WORKFLOW_PAUSED','INSTANCE','6648d5c9b9e3a6bd570f447d9',NULL);
INSERT INTO "audit_entries" VALUES('6648d5c9df838862b767af294','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_CREATED','TEMPLATE','6648d5c9df71a3082726d6d78','{"name":"queued"}');
INSERT INTO "audit_entries" VALUES('6648d5c9e36e50709137e33d8','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','TEMPLATE_PUBLISHED','TEMPLATE','6648d5c9df71a3082726d6d78','{"name":"queued","version":1}');
INSERT INTO "audit_entries" VALUES('6648d5c9e57b5fa79d095aa38.0000001','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c969fa3a6eb97016b80','WORKFLOW_STARTED','INSTANCE','6648d5c9e57b5fa79d095aa38',NULL);
INSERT INTO "audit_entries" VALUES('6648d5c9c94907c63ce5efb71.0000006','6648d5c946ea9108083afc702','2030-01-07 09:00:00.000000+00:00','6648d5c9473d5def1bcfb63d5','WORKFLOW_CANCELLING','INSTANCE','6648d5c9c94907c63ce5efb71','{"reason":null}');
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
INSERT INTO "credentials" VALUES('WAYPOST_ADMIN_TOKEN','TOKEN','WAYPOST_ADMIN_TOKEN','9cb5cddee4ca0ffb90e097b8be28465c5a43f8bafb28fc484b1f64b2aa60f909','6648d5c9473d5def1bcfb63d5',NULL,NULL,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "credentials" VALUES('6648d5c9684e6ad43fc3087e9','TOKEN','test','cc79b7e9aa8c8e03f1f299f3d50b57fe8fbe38abd6e2a1db4570b5265e7e1fd2','6648d5c9641c7ddfd4458f1c0',NULL,NULL,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,NULL,'6648d5c946ea9108083afc702');
INSERT INTO "credentials" VALUES('6648d5c96c4f52f4f541ee76d','TOKEN','test','5896cb277d425073467863b1fe2975c7d83bc3b48fef3ceb0554d5603026567f','6648d5c969fa3a6eb97016b80',NULL,NULL,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "credentials" VALUES('6648d5c96fa3e679e35915012','TOKEN','test','16cccef59094670cdfb95d7d31e3e5608defda16d2881afb606f77af11967cee','6648d5c96d8eb117ac7b7d6d4',NULL,NULL,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,NULL,'6648d5c946ea9108083afc702');
INSERT INTO "credentials" VALUES('6648d5c972624a91fa8f3b525','TOKEN','test','ac44dbf066cb99d3cae77449d1e04f9ded5f91be20496bfa866e99e802fc9718','6648d5c97077c85e0681cf2e7',NULL,NULL,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "credentials" VALUES('6648d5c97543c84f1c4bf71ca','TOKEN','test','1aa4285da3b0fc8c20b74831957ffe8ea34c775912da650a67958aef98ef9469','6648d5c9733bea97426b3a3a8',NULL,NULL,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,NULL,'6648d5c946ea9108083afc702');
CREATE TABLE "event_deliveries" (
    "id" TEXT NOT NULL  PRIMARY KEY
);
CREATE TABLE "event_waits" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "address" TEXT NOT NULL,
    "created_at" TIMESTAMP NOT NULL
);
INSERT INTO "event_waits" VALUES('6648d5c9b0746bda30018b9a4.0000001','b8c90a9688628170042c9449fa2db2b880757fbaa76ee273fa5a48fb46baceec','2030-01-07 09:00:00.000000+00:00');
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
INSERT INTO "group_members" VALUES('6648d5c976eb9c23df32f7fd4','6648d5c976920a434f069438e','6648d5c9733bea97426b3a3a8');
INSERT INTO "group_members" VALUES('6648d5c976ecff088ef8ce2cb','6648d5c976920a434f069438e','6648d5c97077c85e0681cf2e7');
INSERT INTO "group_members" VALUES('6648d5c976ed881133cf39d95','6648d5c976920a434f069438e','6648d5c969fa3a6eb97016b80');
CREATE TABLE "groups" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "name" TEXT NOT NULL,
    "folded_name" TEXT NOT NULL,
    "tenant_id" TEXT NOT NULL REFERENCES "tenants" ("id") ON DELETE RESTRICT,
    CONSTRAINT "uid_groups_tenant__d8f0cc" UNIQUE ("tenant_id", "folded_name")
);
INSERT INTO "groups" VALUES('6648d5c976920a434f069438e','finance','finance','6648d5c946ea9108083afc702');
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
INSERT INTO "instance_triggers" VALUES('6648d5c980e700b985750faa0','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('6648d5c9855617ec9f3ba0561','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('6648d5c98992093b17cb92840','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('6648d5c98d71c918da07d6f3e','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('6648d5c9926214b5835a85ac8','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('6648d5c99d106517d12390f98','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('6648d5c9a59b6f707c3ab11c2','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('6648d5c9a72611b0361c41c54','{"parent_call":{"execution":1,"item":null,"input_digest":"e25cc943607a79f45a236688fccedcde422605a81063620af8ab2befd3b42f80"},"depth":1}');
INSERT INTO "instance_triggers" VALUES('6648d5c9aad415c6dd0822bd8','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('6648d5c9b0746bda30018b9a4','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('6648d5c9b9e3a6bd570f447d9','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('6648d5c9c0885ce4fcecdde5d','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('6648d5c9c94907c63ce5efb71','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO "instance_triggers" VALUES('6648d5c9e57b5fa79d095aa38','{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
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
INSERT INTO "instances" VALUES('6648d5c980e700b985750faa0','6648d5c946ea9108083afc702','6648d5c97ba1f91774365a8dd','MANUAL','6648d5c969fa3a6eb97016b80','6648d5c969fa3a6eb97016b80',NULL,'task',NULL,NULL,NULL,'task task 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',1,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,'2030-01-09 09:00:00.000000+00:00','{"position":{"flow":{"open":{"1":"work"}},"steps":{"1":{"step_id":"work","deadline":{"due_at":"2030-01-09T09:00:00Z"},"pools":[{"type":"user","names":["lee@example.com"]}]}},"involved_people":true},"sequence":2,"executions_made":1,"data_bytes":46,"due_at":"2030-01-09T09:00:00Z"}');
INSERT INTO "instances" VALUES('6648d5c9855617ec9f3ba0561','6648d5c946ea9108083afc702','6648d5c9825f0d2ea19df6ca4','MANUAL','6648d5c969fa3a6eb97016b80','6648d5c969fa3a6eb97016b80',NULL,'form',NULL,NULL,NULL,'form form 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',1,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'{"position":{"flow":{"open":{"1":"ask"}},"steps":{"1":{"step_id":"ask","pools":[{"type":"user","names":["lee@example.com"]}]}},"involved_people":true},"sequence":2,"executions_made":1,"data_bytes":46}');
INSERT INTO "instances" VALUES('6648d5c98992093b17cb92840','6648d5c946ea9108083afc702','6648d5c9869e9624da5f51f52','MANUAL','6648d5c969fa3a6eb97016b80','6648d5c969fa3a6eb97016b80',NULL,'approval',NULL,NULL,NULL,'approval approval 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',2,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'{"position":{"flow":{"open":{"1":"sign"}},"steps":{"1":{"step_id":"sign","pools":[{"type":"group","names":["finance"]}]}},"involved_people":true},"sequence":3,"executions_made":1,"data_bytes":46}');
INSERT INTO "instances" VALUES('6648d5c98d71c918da07d6f3e','6648d5c946ea9108083afc702','6648d5c98ab69bab78c1d58eb','MANUAL','6648d5c969fa3a6eb97016b80','6648d5c969fa3a6eb97016b80',NULL,'timer',NULL,NULL,NULL,'timer timer 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',1,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,'2030-01-07 10:00:00.000000+00:00','{"position":{"flow":{"open":{"1":"wait"}},"steps":{"1":{"step_id":"wait","wake_at":"2030-01-07T10:00:00Z"}}},"sequence":2,"executions_made":1,"data_bytes":46,"due_at":"2030-01-07T10:00:00Z"}');
INSERT INTO "instances" VALUES('6648d5c9926214b5835a85ac8','6648d5c946ea9108083afc702','6648d5c98efeca2d01d76f5d1','MANUAL','6648d5c969fa3a6eb97016b80','6648d5c969fa3a6eb97016b80',NULL,'retry',NULL,NULL,NULL,'retry retry 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',2,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,'2030-01-07 10:03:30.147718+00:00','{"position":{"flow":{"open":{"1":"retry"}},"steps":{"1":{"step_id":"retry","calls":{"-1":{"token":3,"queue":"default","retry_at":"2030-01-07T10:03:30.147718Z","failures":1}}}},"serial":3},"sequence":3,"executions_made":1,"data_bytes":46,"due_at":"2030-01-07T10:03:30.147718Z"}');
INSERT INTO "instances" VALUES('6648d5c99d106517d12390f98','6648d5c946ea9108083afc702','6648d5c996e1a1ba16aa641a8','MANUAL','6648d5c969fa3a6eb97016b80','6648d5c969fa3a6eb97016b80',NULL,'join',NULL,NULL,NULL,'join join 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',2,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'{"position":{"flow":{"open":{"3":"work"},"parked":{"joined":{"early":{}}}},"steps":{"3":{"step_id":"work","pools":[{"type":"user","names":["lee@example.com"]}]}},"serial":2,"involved_people":true},"sequence":5,"executions_made":3,"data_bytes":133}');
INSERT INTO "instances" VALUES('6648d5c9a59b6f707c3ab11c2','6648d5c946ea9108083afc702','6648d5c9a1f2016b2e6b53762','MANUAL','6648d5c969fa3a6eb97016b80','6648d5c969fa3a6eb97016b80',NULL,'parent',NULL,NULL,NULL,'parent parent 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',2,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'{"position":{"flow":{"open":{"1":"sub"}},"steps":{"1":{"step_id":"sub","calls":{"-1":{"token":1,"queue":"default","child_id":"6648d5c9a72611b0361c41c54"}}}},"serial":2},"sequence":2,"executions_made":1,"data_bytes":46}');
INSERT INTO "instances" VALUES('6648d5c9a72611b0361c41c54','6648d5c946ea9108083afc702','6648d5c99f03d2520a3f30b7e','SUB_WORKFLOW','6648d5c969fa3a6eb97016b80','6648d5c9a59b6f707c3ab11c2',NULL,'parent',NULL,NULL,'6648d5c9a59b6f707c3ab11c2','child parent','2030-01-07 09:00:00.000000+00:00',1,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,'2030-01-07 10:00:00.000000+00:00','{"position":{"flow":{"open":{"1":"wait"}},"steps":{"1":{"step_id":"wait","wake_at":"2030-01-07T10:00:00Z"}}},"sequence":2,"executions_made":1,"data_bytes":2,"due_at":"2030-01-07T10:00:00Z"}');
INSERT INTO "instances" VALUES('6648d5c9aad415c6dd0822bd8','6648d5c946ea9108083afc702','6648d5c9a7d07e7a3e161f597','MANUAL','6648d5c969fa3a6eb97016b80','6648d5c969fa3a6eb97016b80',NULL,'items',NULL,NULL,NULL,'items items 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',3,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,'2030-01-07 10:02:11.097147+00:00','{"position":{"flow":{"open":{"1":"each"}},"steps":{"1":{"step_id":"each","calls":{"1":{"token":4,"queue":"default","retry_at":"2030-01-07T10:02:11.097147Z","failures":1}},"items":{"total":3,"cursor":2,"succeeded":1,"output_bytes":26}}},"serial":4},"sequence":2,"executions_made":1,"data_bytes":46,"due_at":"2030-01-07T10:02:11.097147Z"}');
INSERT INTO "instances" VALUES('6648d5c9b0746bda30018b9a4','6648d5c946ea9108083afc702','6648d5c9ac5104fd31edb4fb9','MANUAL','6648d5c969fa3a6eb97016b80','6648d5c969fa3a6eb97016b80',NULL,'event',NULL,NULL,NULL,'event event 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',1,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'{"position":{"flow":{"open":{"1":"hear"}},"steps":{"1":{"step_id":"hear"}}},"sequence":2,"executions_made":1,"data_bytes":46}');
INSERT INTO "instances" VALUES('6648d5c9b9e3a6bd570f447d9','6648d5c946ea9108083afc702','6648d5c9b2ebdb8fdef50546b','MANUAL','6648d5c969fa3a6eb97016b80','6648d5c969fa3a6eb97016b80',NULL,'paused',NULL,NULL,NULL,'paused paused 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',2,1,'PAUSED',1,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'{"position":{"flow":{"open":{"1":"wait"}},"steps":{"1":{"step_id":"wait","wake_at":"2030-01-07T10:00:00Z"}}},"sequence":3,"executions_made":1,"data_bytes":46}');
INSERT INTO "instances" VALUES('6648d5c9c0885ce4fcecdde5d','6648d5c946ea9108083afc702','6648d5c9bc2caeab182df2dce','MANUAL','6648d5c969fa3a6eb97016b80','6648d5c969fa3a6eb97016b80',NULL,'failed',NULL,NULL,NULL,'failed failed 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',2,1,'FAILED',1,'2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00',NULL,'{"position":{"flow":{"open":{"1":"failed"}},"steps":{"1":{"step_id":"failed","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"}}},"serial":2},"sequence":4,"executions_made":1,"data_bytes":46,"error_code":"HTTP_ERROR","error_message":"The server answered with status 400.","error_step_id":"failed"}');
INSERT INTO "instances" VALUES('6648d5c9c94907c63ce5efb71','6648d5c946ea9108083afc702','6648d5c9c35c79ff71cfa4c10','MANUAL','6648d5c969fa3a6eb97016b80','6648d5c969fa3a6eb97016b80',NULL,'cancelling',NULL,NULL,NULL,'cancelling cancelling 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',3,1,'CANCELLING',1,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'{"position":{"flow":{},"steps":{"3":{"step_id":"do","calls":{"-1":{"token":3,"queue":"default","job":"j4"}},"undo":true}},"serial":4,"involved_people":true,"ending":{}},"sequence":7,"executions_made":3,"data_bytes":102}');
INSERT INTO "instances" VALUES('6648d5c9e57b5fa79d095aa38','6648d5c946ea9108083afc702','6648d5c9df71a3082726d6d78','MANUAL','6648d5c969fa3a6eb97016b80','6648d5c969fa3a6eb97016b80',NULL,'queued',NULL,NULL,NULL,'queued queued 1180591620717411303424 zoë''s','2030-01-07 09:00:00.000000+00:00',1,1,'RUNNING',1,'2030-01-07 09:00:00.000000+00:00',NULL,NULL,'{"position":{"flow":{"open":{"1":"queued"}},"steps":{"1":{"step_id":"queued","calls":{"-1":{"token":1,"queue":"default","job":"j2"}}}},"serial":2},"sequence":2,"executions_made":1,"data_bytes":46}');
CREATE TABLE "items" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "status" TEXT NOT NULL,
    "record" TEXT NOT NULL
);
INSERT INTO "items" VALUES('6648d5c9aad415c6dd0822bd8.0000001.0000000','COMPLETED','{"execution":1,"index":0,"status":"COMPLETED","value":1,"input":{"url":"{{ secrets.OUTSIDE }}/items","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"output":{"status":200,"body":null},"attempt":1,"started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "items" VALUES('6648d5c9aad415c6dd0822bd8.0000001.0000001','IN_PROGRESS','{"execution":1,"index":1,"status":"IN_PROGRESS","value":2,"input":{"url":"{{ secrets.OUTSIDE }}/items","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"error":{"code":"HTTP_ERROR","message":"The server answered with status 503.","trace":"HTTP 503 Service Unavailable\n\nnull"},"attempt":1,"started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "items" VALUES('6648d5c9aad415c6dd0822bd8.0000001.0000002','PENDING','{"execution":1,"index":2,"status":"PENDING","value":3}');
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
INSERT INTO "notifications" VALUES('6648d5c980e700b985750faa0.0000001.0000000.0000000','6648d5c946ea9108083afc702','6648d5c96d8eb117ac7b7d6d4','6648d5c980e700b985750faa0',NULL,'6648d5c980e700b985750faa0.0000001','TASK','{"subject":"work in task","message":"work in task is waiting for you."}','2030-01-07 09:00:00.000000+00:00',NULL);
INSERT INTO "notifications" VALUES('6648d5c9855617ec9f3ba0561.0000001.0000000.0000000','6648d5c946ea9108083afc702','6648d5c96d8eb117ac7b7d6d4','6648d5c9855617ec9f3ba0561',NULL,'6648d5c9855617ec9f3ba0561.0000001','TASK','{"subject":"ask in form","message":"ask in form is waiting for you."}','2030-01-07 09:00:00.000000+00:00',NULL);
INSERT INTO "notifications" VALUES('6648d5c98992093b17cb92840.0000001.0000000.0000000','6648d5c946ea9108083afc702','6648d5c97077c85e0681cf2e7','6648d5c98992093b17cb92840',NULL,'6648d5c98992093b17cb92840.0000001','TASK','{"subject":"sign in approval","message":"sign in approval is waiting for you."}','2030-01-07 09:00:00.000000+00:00',NULL);
INSERT INTO "notifications" VALUES('6648d5c98992093b17cb92840.0000001.0000000.0000001','6648d5c946ea9108083afc702','6648d5c9733bea97426b3a3a8','6648d5c98992093b17cb92840',NULL,'6648d5c98992093b17cb92840.0000001','TASK','{}','2030-01-07 09:00:00.000000+00:00',NULL);
INSERT INTO "notifications" VALUES('6648d5c99d106517d12390f98.0000001.0000000.0000000','6648d5c946ea9108083afc702','6648d5c96d8eb117ac7b7d6d4','6648d5c99d106517d12390f98',NULL,'6648d5c99d106517d12390f98.0000003','TASK','{"subject":"work in join","message":"work in join is waiting for you."}','2030-01-07 09:00:00.000000+00:00',NULL);
INSERT INTO "notifications" VALUES('6648d5c9c0885ce4fcecdde5d.0000002.0000000.0000000','6648d5c946ea9108083afc702','6648d5c969fa3a6eb97016b80','6648d5c9c0885ce4fcecdde5d',NULL,NULL,'OUTCOME','{"subject":"failed has stopped at failed","message":"failed has stopped at failed. The server answered with status 400."}','2030-01-07 09:00:00.000000+00:00',NULL);
INSERT INTO "notifications" VALUES('6648d5c9c94907c63ce5efb71.0000002.0000000.0000000','6648d5c946ea9108083afc702','6648d5c96d8eb117ac7b7d6d4','6648d5c9c94907c63ce5efb71',NULL,'6648d5c9c94907c63ce5efb71.0000002','TASK','{"subject":"work in cancelling","message":"work in cancelling is waiting for you."}','2030-01-07 09:00:00.000000+00:00',NULL);
CREATE TABLE "open_counts" ("id" TEXT NOT NULL  PRIMARY KEY, "count" INT NOT NULL, "ceiling" INT, CONSTRAINT "within_ceiling" CHECK (count <= ceiling), CONSTRAINT "within_ceiling" CHECK (count <= ceiling));
INSERT INTO "open_counts" VALUES('6648d5c969fa3a6eb97016b80',12,100);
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
INSERT INTO "procrastinate_jobs" VALUES(18,'default','waypost.make_calls',1,NULL,NULL,'{"instance_id":"6648d5c9e57b5fa79d095aa38","job":"j2","share":"6648d5c9df71a3082726d6d78"}','todo',NULL,0,NULL,NULL);
INSERT INTO "procrastinate_jobs" VALUES(19,'default','waypost.make_calls',1,NULL,NULL,'{"instance_id":"6648d5c9c94907c63ce5efb71","job":"j4","share":"6648d5c9c35c79ff71cfa4c10"}','todo',NULL,0,NULL,NULL);
CREATE TABLE procrastinate_periodic_defers (
        task_name TEXT NOT NULL,
        periodic_id TEXT NOT NULL,
        defer_timestamp INTEGER NOT NULL,
        PRIMARY KEY (task_name, periodic_id)
    );
INSERT INTO "procrastinate_periodic_defers" VALUES('waypost.sweep_overdue','',1799408160);
INSERT INTO "procrastinate_periodic_defers" VALUES('waypost.sweep','',1799408160);
INSERT INTO "procrastinate_periodic_defers" VALUES('waypost.sweep_pending','',1799408160);
INSERT INTO "procrastinate_periodic_defers" VALUES('waypost.sweep_events','',1799407800);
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
INSERT INTO "role_holders" VALUES('6648d5c947c3f4cab93f8ed54','6648d5c94735e9414c0e818a3','6648d5c9473d5def1bcfb63d5');
INSERT INTO "role_holders" VALUES('6648d5c964826dc5ed8a3da4c','6648d5c9471082f92c74a1c50','6648d5c9641c7ddfd4458f1c0');
INSERT INTO "role_holders" VALUES('6648d5c96a76bde28f31c096c','6648d5c9471082f92c74a1c50','6648d5c969fa3a6eb97016b80');
INSERT INTO "role_holders" VALUES('6648d5c96de33deda57b0197e','6648d5c9471082f92c74a1c50','6648d5c96d8eb117ac7b7d6d4');
INSERT INTO "role_holders" VALUES('6648d5c970ca2f76cf5fab694','6648d5c9471082f92c74a1c50','6648d5c97077c85e0681cf2e7');
INSERT INTO "role_holders" VALUES('6648d5c973903cb5603c9fe41','6648d5c9471082f92c74a1c50','6648d5c9733bea97426b3a3a8');
CREATE TABLE "roles" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "name" TEXT NOT NULL,
    "folded_name" TEXT NOT NULL,
    "permissions" TEXT,
    "tenant_id" TEXT NOT NULL REFERENCES "tenants" ("id") ON DELETE RESTRICT,
    CONSTRAINT "uid_roles_tenant__85ec67" UNIQUE ("tenant_id", "folded_name")
);
INSERT INTO "roles" VALUES('6648d5c9471082f92c74a1c50','member','member',NULL,'6648d5c946ea9108083afc702');
INSERT INTO "roles" VALUES('6648d5c947263bf490c69342e','operator','operator',NULL,'6648d5c946ea9108083afc702');
INSERT INTO "roles" VALUES('6648d5c9472e50f933d7d9dd6','designer','designer',NULL,'6648d5c946ea9108083afc702');
INSERT INTO "roles" VALUES('6648d5c94735e9414c0e818a3','admin','admin',NULL,'6648d5c946ea9108083afc702');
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
INSERT INTO "secrets" VALUES('6648d5c978a06a91771a13c01','OUTSIDE','gAAAAABrQMomfG3XInO6WujAOtf2IjsnzgX8AAWGf1FNYsjZHPq5aWsllJRj0UOnzrTtZBwMmazefoKv6aefqHbvu2gL8qFIgnxJ8vJXC_1Hald5K1iZvbg=','2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "secrets" VALUES('6648d5c979faf11eba8e276ed','TOKEN','gAAAAABrQMomDkcWznjLNiIYWi72M0_ynPa6Bak4osOc03BGlWgXf4tJQkvLPBkBBpoftVJNKGNuoI1EPj49ujx2jQKgw0QiCw==','2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
CREATE TABLE "step_executions" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "instance_id" TEXT NOT NULL,
    "step_name" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "has_output" INT NOT NULL,
    "record" TEXT NOT NULL
);
INSERT INTO "step_executions" VALUES('6648d5c980e700b985750faa0.0000001','6648d5c980e700b985750faa0','work','ASSIGNED',0,'{"number":1,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user","awaiting":["6648d5c96d8eb117ac7b7d6d4"],"deadline_at":"2030-01-09T09:00:00Z"}}');
INSERT INTO "step_executions" VALUES('6648d5c9855617ec9f3ba0561.0000001','6648d5c9855617ec9f3ba0561','ask','ASSIGNED',0,'{"number":1,"step_id":"ask","step_name":"ask","step_type":"DATA_COLLECTION","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user","awaiting":["6648d5c96d8eb117ac7b7d6d4"],"form_schema":{"size":{"type":"integer","required":true}},"prefill":{}}}');
INSERT INTO "step_executions" VALUES('6648d5c98992093b17cb92840.0000001','6648d5c98992093b17cb92840','sign','ASSIGNED',0,'{"number":1,"step_id":"sign","step_name":"sign","step_type":"APPROVAL","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"group","awaiting":["6648d5c9733bea97426b3a3a8"],"watching":["6648d5c976920a434f069438e"],"votes":[{"user_id":"6648d5c97077c85e0681cf2e7","decision":"APPROVED","at":"2030-01-07T09:00:00Z"}],"votes_needed":2}}');
INSERT INTO "step_executions" VALUES('6648d5c98d71c918da07d6f3e.0000001','6648d5c98d71c918da07d6f3e','wait','IN_PROGRESS',0,'{"number":1,"step_id":"wait","step_name":"wait","step_type":"TIMER_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('6648d5c9926214b5835a85ac8.0000001','6648d5c9926214b5835a85ac8','retry','IN_PROGRESS',0,'{"number":1,"step_id":"retry","step_name":"retry","step_type":"AUTOMATED_ACTION","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/retry","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"error":{"code":"HTTP_ERROR","message":"The server answered with status 503.","trace":"HTTP 503 Service Unavailable\n\nnull"},"attempt":1,"attempt_started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('6648d5c99d106517d12390f98.0000001','6648d5c99d106517d12390f98','fork','COMPLETED',1,'{"number":1,"step_id":"fork","step_name":"fork","step_type":"PARALLEL_GATEWAY","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","output":{"stepType":"PARALLEL_GATEWAY"},"outcome":"COMPLETED"}');
INSERT INTO "step_executions" VALUES('6648d5c99d106517d12390f98.0000002','6648d5c99d106517d12390f98','early','COMPLETED',1,'{"number":2,"step_id":"early","step_name":"early","step_type":"AUTOMATED_ACTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/early","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"output":{"stepType":"AUTOMATED_ACTION","status":200,"body":null},"outcome":"COMPLETED","attempt":1,"attempt_started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('6648d5c99d106517d12390f98.0000003','6648d5c99d106517d12390f98','work','ASSIGNED',0,'{"number":3,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user","awaiting":["6648d5c96d8eb117ac7b7d6d4"]}}');
INSERT INTO "step_executions" VALUES('6648d5c9a59b6f707c3ab11c2.0000001','6648d5c9a59b6f707c3ab11c2','sub','IN_PROGRESS',0,'{"number":1,"step_id":"sub","step_name":"sub","step_type":"SUB_WORKFLOW","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z","input":{"template":"child","data":{}},"attempt":1,"child_id":"6648d5c9a72611b0361c41c54"}');
INSERT INTO "step_executions" VALUES('6648d5c9a72611b0361c41c54.0000001','6648d5c9a72611b0361c41c54','wait','IN_PROGRESS',0,'{"number":1,"step_id":"wait","step_name":"wait","step_type":"TIMER_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('6648d5c9aad415c6dd0822bd8.0000001','6648d5c9aad415c6dd0822bd8','each','IN_PROGRESS',0,'{"number":1,"step_id":"each","step_name":"each","step_type":"FOR_EACH","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('6648d5c9b0746bda30018b9a4.0000001','6648d5c9b0746bda30018b9a4','hear','IN_PROGRESS',0,'{"number":1,"step_id":"hear","step_name":"hear","step_type":"WAIT_FOR_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('6648d5c9b9e3a6bd570f447d9.0000001','6648d5c9b9e3a6bd570f447d9','wait','IN_PROGRESS',0,'{"number":1,"step_id":"wait","step_name":"wait","step_type":"TIMER_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('6648d5c9c0885ce4fcecdde5d.0000001','6648d5c9c0885ce4fcecdde5d','failed','FAILED',0,'{"number":1,"step_id":"failed","step_name":"failed","step_type":"AUTOMATED_ACTION","visit":1,"status":"FAILED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/failed","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"outcome":"FAILED","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"},"attempt":1,"attempt_started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('6648d5c9c94907c63ce5efb71.0000001','6648d5c9c94907c63ce5efb71','do','COMPLETED',1,'{"number":1,"step_id":"do","step_name":"do","step_type":"AUTOMATED_ACTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/do","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"output":{"stepType":"AUTOMATED_ACTION","status":200,"body":null},"outcome":"COMPLETED","attempt":1,"attempt_started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO "step_executions" VALUES('6648d5c9c94907c63ce5efb71.0000002','6648d5c9c94907c63ce5efb71','work','CANCELLED',0,'{"number":2,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"CANCELLED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user"}}');
INSERT INTO "step_executions" VALUES('6648d5c9e57b5fa79d095aa38.0000001','6648d5c9e57b5fa79d095aa38','queued','IN_PROGRESS',0,'{"number":1,"step_id":"queued","step_name":"queued","step_type":"AUTOMATED_ACTION","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/queued","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"attempt":1}');
INSERT INTO "step_executions" VALUES('6648d5c9c94907c63ce5efb71.0000003','6648d5c9c94907c63ce5efb71','do','IN_PROGRESS',0,'{"number":3,"step_id":"do","step_name":"do","step_type":"AUTOMATED_ACTION","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/undo","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"attempt":1,"compensates":1}');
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
INSERT INTO "template_versions" VALUES('6648d5c97ba1f91774365a8dd.0000001',1,'{"name":"task","steps":[{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]},"deadline":{"hours":48}}]}','{"name":"task","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'6648d5c9473d5def1bcfb63d5','2030-01-07 09:00:00.000000+00:00','6648d5c97ba1f91774365a8dd');
INSERT INTO "template_versions" VALUES('6648d5c9825f0d2ea19df6ca4.0000001',1,'{"name":"form","steps":[{"id":"ask","type":"DATA_COLLECTION","config":{"formSchema":{"size":{"type":"integer","required":true}}},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]}}]}','{"name":"form","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'6648d5c9473d5def1bcfb63d5','2030-01-07 09:00:00.000000+00:00','6648d5c9825f0d2ea19df6ca4');
INSERT INTO "template_versions" VALUES('6648d5c9869e9624da5f51f52.0000001',1,'{"name":"approval","steps":[{"id":"sign","type":"APPROVAL","config":{"quorum":2},"nextSteps":[],"assignment":{"type":"group","group":"finance"}}]}','{"name":"approval","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'6648d5c9473d5def1bcfb63d5','2030-01-07 09:00:00.000000+00:00','6648d5c9869e9624da5f51f52');
INSERT INTO "template_versions" VALUES('6648d5c98ab69bab78c1d58eb.0000001',1,'{"name":"timer","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}]}','{"name":"timer","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'6648d5c9473d5def1bcfb63d5','2030-01-07 09:00:00.000000+00:00','6648d5c98ab69bab78c1d58eb');
INSERT INTO "template_versions" VALUES('6648d5c98efeca2d01d76f5d1.0000001',1,'{"name":"retry","steps":[{"id":"retry","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/retry","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[],"retry":{"count":1,"delaySeconds":3600}}]}','{"name":"retry","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'6648d5c9473d5def1bcfb63d5','2030-01-07 09:00:00.000000+00:00','6648d5c98efeca2d01d76f5d1');
INSERT INTO "template_versions" VALUES('6648d5c996e1a1ba16aa641a8.0000001',1,'{"name":"join","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["early","work"]},{"id":"early","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/early","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["joined"]},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["joined"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"joined","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/joined","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}','{"name":"join","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'6648d5c9473d5def1bcfb63d5','2030-01-07 09:00:00.000000+00:00','6648d5c996e1a1ba16aa641a8');
INSERT INTO "template_versions" VALUES('6648d5c99f03d2520a3f30b7e.0000001',1,'{"name":"child","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}],"outputs":{"done":true}}','{"name":"child","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'6648d5c9473d5def1bcfb63d5','2030-01-07 09:00:00.000000+00:00','6648d5c99f03d2520a3f30b7e');
INSERT INTO "template_versions" VALUES('6648d5c9a1f2016b2e6b53762.0000001',1,'{"name":"parent","steps":[{"id":"sub","type":"SUB_WORKFLOW","config":{"template":"child"},"nextSteps":[]}]}','{"name":"parent","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'6648d5c9473d5def1bcfb63d5','2030-01-07 09:00:00.000000+00:00','6648d5c9a1f2016b2e6b53762');
INSERT INTO "template_versions" VALUES('6648d5c9a7d07e7a3e161f597.0000001',1,'{"name":"items","steps":[{"id":"each","type":"FOR_EACH","config":{"items":[1,2,3],"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/items","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[],"retry":{"count":1,"delaySeconds":3600}}]}','{"name":"items","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'6648d5c9473d5def1bcfb63d5','2030-01-07 09:00:00.000000+00:00','6648d5c9a7d07e7a3e161f597');
INSERT INTO "template_versions" VALUES('6648d5c9ac5104fd31edb4fb9.0000001',1,'{"name":"event","steps":[{"id":"hear","type":"WAIT_FOR_EVENT","config":{"event":"go","correlationKey":"key"},"nextSteps":[]}]}','{"name":"event","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":["go"]}',NULL,'6648d5c9473d5def1bcfb63d5','2030-01-07 09:00:00.000000+00:00','6648d5c9ac5104fd31edb4fb9');
INSERT INTO "template_versions" VALUES('6648d5c9b2ebdb8fdef50546b.0000001',1,'{"name":"paused","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}]}','{"name":"paused","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'6648d5c9473d5def1bcfb63d5','2030-01-07 09:00:00.000000+00:00','6648d5c9b2ebdb8fdef50546b');
INSERT INTO "template_versions" VALUES('6648d5c9bc2caeab182df2dce.0000001',1,'{"name":"failed","steps":[{"id":"failed","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/failed","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}','{"name":"failed","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'6648d5c9473d5def1bcfb63d5','2030-01-07 09:00:00.000000+00:00','6648d5c9bc2caeab182df2dce');
INSERT INTO "template_versions" VALUES('6648d5c9c35c79ff71cfa4c10.0000001',1,'{"name":"cancelling","steps":[{"id":"do","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/do","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["work"],"compensate":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/undo","headers":{"X-Token":"{{ secrets.TOKEN }}"}}}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]}}]}','{"name":"cancelling","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'6648d5c9473d5def1bcfb63d5','2030-01-07 09:00:00.000000+00:00','6648d5c9c35c79ff71cfa4c10');
INSERT INTO "template_versions" VALUES('6648d5c9df71a3082726d6d78.0000001',1,'{"name":"queued","steps":[{"id":"queued","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/queued","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}','{"name":"queued","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}',NULL,'6648d5c9473d5def1bcfb63d5','2030-01-07 09:00:00.000000+00:00','6648d5c9df71a3082726d6d78');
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
INSERT INTO "templates" VALUES('6648d5c97ba1f91774365a8dd','task','task',NULL,'{"name":"task","steps":[{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]},"deadline":{"hours":48}}]}',1,1,1,1,0,'MVkQDOnBVFjmxDGoUXLLdDowynIcsbydzSaiPugp7HA','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "templates" VALUES('6648d5c9825f0d2ea19df6ca4','form','form',NULL,'{"name":"form","steps":[{"id":"ask","type":"DATA_COLLECTION","config":{"formSchema":{"size":{"type":"integer","required":true}}},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]}}]}',1,1,1,1,0,'yxv1H85dMn4CYXptuUq40Hyi6sMIwLetvbrlEziFwiw','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "templates" VALUES('6648d5c9869e9624da5f51f52','approval','approval',NULL,'{"name":"approval","steps":[{"id":"sign","type":"APPROVAL","config":{"quorum":2},"nextSteps":[],"assignment":{"type":"group","group":"finance"}}]}',1,1,1,1,0,'DijcXbFNgztGaV6o9vRdXxO7Tx1NaFbFXOSyHIafU1M','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "templates" VALUES('6648d5c98ab69bab78c1d58eb','timer','timer',NULL,'{"name":"timer","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}]}',1,1,1,1,0,'BX-7cVIeJ1TqZUBDEdjIkbqsLjIXumxqdF_5RrrUsIU','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "templates" VALUES('6648d5c98efeca2d01d76f5d1','retry','retry',NULL,'{"name":"retry","steps":[{"id":"retry","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/retry","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[],"retry":{"count":1,"delaySeconds":3600}}]}',1,1,1,1,0,'v95tEEt_ZCYfQJ5UUNDyfj20-CeK9ohviboaWRRVlls','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "templates" VALUES('6648d5c996e1a1ba16aa641a8','join','join',NULL,'{"name":"join","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["early","work"]},{"id":"early","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/early","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["joined"]},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["joined"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"joined","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/joined","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}',1,1,1,1,0,'42UpmsuXpD2BkuvRBnWtIvcsEAbHUmVVfjDIdYIhgsA','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "templates" VALUES('6648d5c99f03d2520a3f30b7e','child','child',NULL,'{"name":"child","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}],"outputs":{"done":true}}',1,1,1,1,0,'KWx_MN8F9t4d3K3PcpgKDEqAjs33PDx1x1Mk9cVk7g8','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "templates" VALUES('6648d5c9a1f2016b2e6b53762','parent','parent',NULL,'{"name":"parent","steps":[{"id":"sub","type":"SUB_WORKFLOW","config":{"template":"child"},"nextSteps":[]}]}',1,1,1,1,0,'p-xoc96MeUPSreikFx9hQ6NFDI6LxnEGQnoxDZ8uBg4','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "templates" VALUES('6648d5c9a7d07e7a3e161f597','items','items',NULL,'{"name":"items","steps":[{"id":"each","type":"FOR_EACH","config":{"items":[1,2,3],"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/items","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[],"retry":{"count":1,"delaySeconds":3600}}]}',1,1,1,1,0,'way8mVp4_ef8gNy5C6pKDKfpKlIvOrtIjXrerdWDc8Y','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "templates" VALUES('6648d5c9ac5104fd31edb4fb9','event','event',NULL,'{"name":"event","steps":[{"id":"hear","type":"WAIT_FOR_EVENT","config":{"event":"go","correlationKey":"key"},"nextSteps":[]}]}',1,1,1,1,0,'t_jwntrgwyIxPWnCbIGGjCVGP-0ikGX5Kh_jkkYjIA0','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "templates" VALUES('6648d5c9b2ebdb8fdef50546b','paused','paused',NULL,'{"name":"paused","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}]}',1,1,1,1,0,'hpY1-sI8nv7WU0t53Sf1_rNVppMMmzrn9V-r5U506WM','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "templates" VALUES('6648d5c9bc2caeab182df2dce','failed','failed',NULL,'{"name":"failed","steps":[{"id":"failed","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/failed","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}',1,1,1,1,0,'0BCFGsvDBHxuv2Q6I-Zex62KNPjVVgK35n2l-u9cUEk','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "templates" VALUES('6648d5c9c35c79ff71cfa4c10','cancelling','cancelling',NULL,'{"name":"cancelling","steps":[{"id":"do","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/do","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["work"],"compensate":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/undo","headers":{"X-Token":"{{ secrets.TOKEN }}"}}}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]}}]}',1,1,1,1,0,'ACCif39_5PFu8Oc7ZbSULqtIr_j2V55zhUkHGmXgn78','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "templates" VALUES('6648d5c9df71a3082726d6d78','queued','queued',NULL,'{"name":"queued","steps":[{"id":"queued","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/queued","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}',1,1,1,1,0,'Z9Y2rZXhH8lPl-ZVV5vmNTnRUrmU5VYvk7JzKhyuIbE','2030-01-07 09:00:00.000000+00:00','2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
CREATE TABLE "tenants" (
    "id" TEXT NOT NULL  PRIMARY KEY,
    "name" TEXT NOT NULL UNIQUE,
    "active" INT NOT NULL,
    "is_first" INT NOT NULL,
    "epoch" BIGINT NOT NULL,
    "created_at" TIMESTAMP NOT NULL
);
INSERT INTO "tenants" VALUES('6648d5c946ea9108083afc702','default',1,1,42,'2030-01-07 09:00:00.000000+00:00');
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
INSERT INTO "tortoise_migrations" VALUES(1,'waypost','0001_tables','2027-01-08 11:36:06.521176+00:00');
INSERT INTO "tortoise_migrations" VALUES(2,'waypost','0002_queue_and_partial_indexes','2027-01-08 11:36:06.579061+00:00');
INSERT INTO "tortoise_migrations" VALUES(3,'waypost','0003_procrastinate_3_12','2027-01-08 11:36:06.649000+00:00');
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
INSERT INTO "users" VALUES('6648d5c9473d5def1bcfb63d5','admin@localhost','Administrator',NULL,'UTC',1,NULL,NULL,NULL,NULL,'2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "users" VALUES('6648d5c9641c7ddfd4458f1c0','max@example.com','Max',NULL,'UTC',1,NULL,NULL,NULL,NULL,'2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "users" VALUES('6648d5c969fa3a6eb97016b80','ana@example.com','Ana','6648d5c9641c7ddfd4458f1c0','UTC',1,NULL,NULL,NULL,NULL,'2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "users" VALUES('6648d5c96d8eb117ac7b7d6d4','lee@example.com','Lee',NULL,'UTC',1,NULL,NULL,NULL,NULL,'2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "users" VALUES('6648d5c97077c85e0681cf2e7','fay@example.com','Fay',NULL,'UTC',1,NULL,NULL,NULL,NULL,'2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
INSERT INTO "users" VALUES('6648d5c9733bea97426b3a3a8','fin@example.com','Fin',NULL,'UTC',1,NULL,NULL,NULL,NULL,'2030-01-07 09:00:00.000000+00:00','6648d5c946ea9108083afc702');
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
INSERT INTO "sqlite_sequence" VALUES('tortoise_migrations',3);
INSERT INTO "sqlite_sequence" VALUES('procrastinate_workers',2);
INSERT INTO "sqlite_sequence" VALUES('procrastinate_jobs',19);
COMMIT;
