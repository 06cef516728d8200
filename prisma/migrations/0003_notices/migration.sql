-- CreateEnum
CREATE TYPE "notice_kind" AS ENUM ('suspended', 'day_before', 'hour_before', 'missed', 'overdue', 'failed', 'cancelled', 'requested', 'approval_required');

-- AlterTable
ALTER TABLE "users" ADD COLUMN     "time_zone" TEXT;

-- CreateTable
CREATE TABLE "watches" (
    "document_id" UUID NOT NULL,
    "kind" "schedule_kind" NOT NULL,
    "look_at" TIMESTAMP(3) NOT NULL,
    "is_new" BOOLEAN NOT NULL,
    "overdue_for" TIMESTAMP(3),

    CONSTRAINT "watches_pkey" PRIMARY KEY ("document_id","kind")
);

-- CreateTable
CREATE TABLE "mishaps" (
    "id" BIGSERIAL NOT NULL,
    "kind" "notice_kind" NOT NULL,
    "schedule_kind" "schedule_kind" NOT NULL,
    "collection_id" UUID NOT NULL,
    "document_id" UUID NOT NULL,
    "title" TEXT NOT NULL,
    "slot" TIMESTAMP(3) NOT NULL,
    "owner_ids" TEXT[],
    "actor" JSONB,
    "reason" TEXT NOT NULL,
    "deployment_id" UUID,

    CONSTRAINT "mishaps_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "reported_failures" (
    "deployment_id" UUID NOT NULL,

    CONSTRAINT "reported_failures_pkey" PRIMARY KEY ("deployment_id")
);

-- CreateTable
CREATE TABLE "notices" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "workspace_id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "topic" TEXT,
    "kind" "notice_kind" NOT NULL,
    "schedule_kind" "schedule_kind" NOT NULL,
    "slot" TIMESTAMP(3),
    "deployment_id" UUID,
    "as_admin" BOOLEAN NOT NULL,
    "in_app" BOOLEAN NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "read_at" TIMESTAMP(3),
    "revision" INTEGER NOT NULL,
    "mailed_revision" INTEGER NOT NULL,
    "mailed_at" TIMESTAMP(3),

    CONSTRAINT "notices_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "notice_pages" (
    "notice_id" UUID NOT NULL,
    "document_id" UUID NOT NULL,
    "collection_id" UUID NOT NULL,
    "title" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,

    CONSTRAINT "notice_pages_pkey" PRIMARY KEY ("notice_id","document_id")
);

-- CreateTable
CREATE TABLE "notice_choices" (
    "workspace_id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "kind" "notice_kind" NOT NULL,
    "in_app" BOOLEAN NOT NULL,
    "mail" BOOLEAN NOT NULL,

    CONSTRAINT "notice_choices_pkey" PRIMARY KEY ("user_id","workspace_id","kind")
);

-- CreateTable
CREATE TABLE "mailboxes" (
    "workspace_id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "quiet_at" TIMESTAMP(3) NOT NULL,
    "deadline" TIMESTAMP(3),
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "claim" UUID,
    "held_until" TIMESTAMP(3),

    CONSTRAINT "mailboxes_pkey" PRIMARY KEY ("user_id","workspace_id")
);

-- CreateTable
CREATE TABLE "mail_outcomes" (
    "workspace_id" UUID NOT NULL,
    "tried_at" TIMESTAMP(3) NOT NULL,
    "error" TEXT,
    "sent_at" TIMESTAMP(3),

    CONSTRAINT "mail_outcomes_pkey" PRIMARY KEY ("workspace_id")
);

-- CreateTable
CREATE TABLE "heartbeat_ping" (
    "id" BOOLEAN NOT NULL DEFAULT true,
    "pinged_at" TIMESTAMP(3) NOT NULL,
    "error" TEXT,

    CONSTRAINT "heartbeat_ping_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "watches_look_at_idx" ON "watches"("look_at");

-- CreateIndex
CREATE INDEX "notices_user_id_workspace_id_at_id_idx" ON "notices"("user_id", "workspace_id", "at", "id");

-- CreateIndex
CREATE INDEX "notices_at_idx" ON "notices"("at");

-- CreateIndex
CREATE UNIQUE INDEX "notices_topic_workspace_id_user_id_kind_key" ON "notices"("topic", "workspace_id", "user_id", "kind");

-- AddForeignKey
ALTER TABLE "reported_failures" ADD CONSTRAINT "reported_failures_deployment_id_fkey" FOREIGN KEY ("deployment_id") REFERENCES "deployments"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "notices" ADD CONSTRAINT "notices_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "notices" ADD CONSTRAINT "notices_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "notice_pages" ADD CONSTRAINT "notice_pages_notice_id_fkey" FOREIGN KEY ("notice_id") REFERENCES "notices"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "notice_choices" ADD CONSTRAINT "notice_choices_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "notice_choices" ADD CONSTRAINT "notice_choices_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "mailboxes" ADD CONSTRAINT "mailboxes_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "mailboxes" ADD CONSTRAINT "mailboxes_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "mail_outcomes" ADD CONSTRAINT "mail_outcomes_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- What the Prisma schema cannot say.

ALTER TABLE "heartbeat_ping" ADD CONSTRAINT "heartbeat_ping_one_row" CHECK ("id");

-- Has the sweep look at each schedule that begins to wait for a person, or waits for something else than before.
-- A cohort only deletes schedules, and so never runs this. EXCEPT, because a join's plan would be kept from the first
-- call, and one made for a single row takes minutes over 100,000.
CREATE FUNCTION watch_schedules() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'INSERT' THEN
    INSERT INTO watches (document_id, kind, look_at, is_new)
    SELECT document_id, kind, (SELECT utc_now()), TRUE FROM written WHERE state <> 'armed'
    ON CONFLICT (document_id, kind) DO UPDATE SET look_at = excluded.look_at, is_new = TRUE, overdue_for = NULL;
  ELSE
    INSERT INTO watches (document_id, kind, look_at, is_new)
    SELECT document_id, kind, (SELECT utc_now()), TRUE FROM (
      SELECT document_id, kind, state, due_at, version_id, authorized_by FROM written WHERE state <> 'armed'
      EXCEPT SELECT document_id, kind, state, due_at, version_id, authorized_by FROM former WHERE state <> 'armed'
    ) changed
    ON CONFLICT (document_id, kind) DO UPDATE SET look_at = excluded.look_at, is_new = TRUE, overdue_for = NULL;
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER "schedules_added" AFTER INSERT ON "schedules" REFERENCING NEW TABLE AS written
  FOR EACH STATEMENT EXECUTE FUNCTION watch_schedules();

CREATE TRIGGER "schedules_changed" AFTER UPDATE ON "schedules" REFERENCING OLD TABLE AS former NEW TABLE AS written
  FOR EACH STATEMENT EXECUTE FUNCTION watch_schedules();
