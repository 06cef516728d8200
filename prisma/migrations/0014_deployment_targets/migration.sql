ALTER TABLE "deployments" ADD COLUMN "instant" TIMESTAMP(3), ADD COLUMN "target_ids" UUID[] DEFAULT ARRAY[]::UUID[];

-- Ids hardly compress, and trying would only delay a large cohort.
ALTER TABLE "deployments" ALTER "target_ids" SET STORAGE EXTERNAL;

-- A cohort that has reached a build was listed there already.
UPDATE "deployments" d SET "target_ids" = b."target_ids", "instant" = b."instant"
FROM "builds" b
WHERE b."id" = d."build_id" AND b."deployment_id" = d."id"
  AND d."status" IN ('queued', 'building', 'waiting', 'failed') AND d."applied_at" IS NULL;

-- Any other attempt that is under way was known by its instants. It was for one slot, or for all that was overdue when it began.
UPDATE "deployments" d SET "instant" = greatest("planned_at", "created_at"), "target_ids" = ARRAY(
  SELECT s."target_id" FROM "schedules" s
  WHERE s."workspace_id" = d."workspace_id" AND s."state" = 'armed' AND s."deployment_id" IS NULL
    AND s."due_at" BETWEEN d."planned_at" AND greatest(d."planned_at", d."created_at")
  ORDER BY s."document_id")
WHERE "status" = 'waiting' AND "applied_at" IS NULL AND "instant" IS NULL;
