-- CreateEnum
CREATE TYPE "webhook_format" AS ENUM ('standard', 'slack');

-- CreateEnum
CREATE TYPE "delivery_state" AS ENUM ('held', 'pending', 'delivered', 'failed');

-- CreateTable
CREATE TABLE "webhooks" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "format" "webhook_format" NOT NULL,
    "events" TEXT[],
    "secret" TEXT NOT NULL,
    "former_secret" TEXT,
    "former_secret_until" TIMESTAMP(3),
    "enabled" BOOLEAN NOT NULL DEFAULT true,
    "gone" BOOLEAN NOT NULL DEFAULT false,
    "rest_until" TIMESTAMP(3),
    "failing_since" TIMESTAMP(3),
    "last_error" TEXT,
    "last_delivered_at" TIMESTAMP(3),
    "created_by" JSONB NOT NULL,
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT utc_now(),

    CONSTRAINT "webhooks_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "webhook_deliveries" (
    "webhook_id" UUID NOT NULL,
    "event_id" BIGINT NOT NULL,
    "state" "delivery_state" NOT NULL,
    "per_page" BOOLEAN NOT NULL,
    "is_test" BOOLEAN NOT NULL DEFAULT false,
    "more" INTEGER NOT NULL DEFAULT 0,
    "held_for" UUID,
    "due_at" TIMESTAMP(3),
    "claim" UUID,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "log" JSONB NOT NULL DEFAULT '[]',
    "ended_at" TIMESTAMP(3),

    CONSTRAINT "webhook_deliveries_pkey" PRIMARY KEY ("webhook_id","event_id")
);

-- CreateIndex
CREATE INDEX "webhooks_workspace_id_idx" ON "webhooks"("workspace_id");

-- AddForeignKey
ALTER TABLE "webhooks" ADD CONSTRAINT "webhooks_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- What the Prisma schema cannot say.

-- Partial, so that a cohort's new rows enter only one of them.
CREATE INDEX "webhook_deliveries_pending_idx" ON "webhook_deliveries"("webhook_id", "per_page", "due_at", "event_id")
  WHERE "due_at" IS NOT NULL;
CREATE INDEX "webhook_deliveries_held_idx" ON "webhook_deliveries"("held_for") WHERE "held_for" IS NOT NULL;
CREATE INDEX "webhook_deliveries_failed_idx" ON "webhook_deliveries"("webhook_id", "event_id") WHERE "state" = 'failed';
CREATE INDEX "webhook_deliveries_ended_idx" ON "webhook_deliveries"("ended_at") WHERE "ended_at" IS NOT NULL;

ALTER TABLE "webhook_deliveries" ADD CONSTRAINT "webhook_deliveries_fit_their_state" CHECK (
  ("state" = 'held') = ("held_for" IS NOT NULL)
  AND ("state" = 'pending') = ("due_at" IS NOT NULL)
  AND ("state" IN ('delivered', 'failed')) = ("ended_at" IS NOT NULL));

-- The outbox. As a trigger it runs in the transaction of every audit row, whichever statement writes it.
CREATE FUNCTION queue_deliveries() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  hook record;
  unserved text[];
  queued_at timestamp := utc_now();
BEGIN
  FOR hook IN
    SELECT id, workspace_id, format, events FROM webhooks
    WHERE enabled AND workspace_id = ANY(ARRAY(SELECT DISTINCT workspace_id FROM added))
  LOOP
    -- A built site follows the database, and until it has, nobody is told that a page went up or came down.
    unserved := coalesce(unserved, ARRAY(
      SELECT id::text FROM deployments
      WHERE status <> 'live' AND (build_id IS NOT NULL OR applied_at IS NOT NULL) AND id = ANY(ARRAY(
        SELECT id::uuid FROM (SELECT DISTINCT details->>'deploymentId' AS id FROM added) named))));

    WITH wanted AS NOT MATERIALIZED (
      SELECT id, action, details->>'kind' AS kind, document_id IS NOT NULL AS per_page,
        CASE WHEN action IN ('document.published', 'document.unpublished') AND details->>'deploymentId' = ANY(unserved)
          THEN (details->>'deploymentId')::uuid END AS held_for
      FROM added
      WHERE workspace_id = hook.workspace_id AND (cardinality(hook.events) = 0 OR action = ANY(hook.events))
        AND (action NOT LIKE 'webhook.%' OR (action <> 'webhook.tested' AND details->>'webhookId' <> hook.id::text))
    )
    INSERT INTO webhook_deliveries (webhook_id, event_id, per_page, held_for, more, state, due_at)
    SELECT hook.id, message.*,
      CASE WHEN held_for IS NULL THEN 'pending' ELSE 'held' END::delivery_state,
      CASE WHEN held_for IS NULL THEN queued_at END
    FROM (
      SELECT id, per_page, held_for, 0 FROM wanted WHERE hook.format = 'standard'
      UNION ALL
      -- People read Slack, so one change to many pages is one message.
      SELECT min(id), per_page, held_for, count(*) - 1 FROM wanted WHERE hook.format = 'slack'
      GROUP BY action, kind, per_page, held_for
    ) message;
  END LOOP;
  RETURN NULL;
END $$;

CREATE TRIGGER "audit_events_queued" AFTER INSERT ON "audit_events" REFERENCING NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION queue_deliveries();

-- A deployment that holds events is superseded only if its site is disconnected. The database then serves its pages.
CREATE FUNCTION release_deliveries() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE webhook_deliveries SET state = 'pending', held_for = NULL, due_at = (SELECT utc_now()) WHERE held_for = NEW.id;
  RETURN NULL;
END $$;

CREATE TRIGGER "deployments_served" AFTER UPDATE OF "status" ON "deployments" FOR EACH ROW
  WHEN (NEW."status" IN ('live', 'superseded') AND (NEW."build_id" IS NOT NULL OR NEW."applied_at" IS NOT NULL))
  EXECUTE FUNCTION release_deliveries();
