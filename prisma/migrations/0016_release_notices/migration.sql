-- Older releases take every notice to be about a document.
CREATE OR REPLACE FUNCTION oldest_release() RETURNS text LANGUAGE sql STABLE RETURN '0016_release_notices';

-- The subject of a check or a notice is a page's schedule, or a named release.

CREATE TYPE "subject_kind" AS ENUM ('publish', 'unpublish', 'correct', 'release');

-- A new type, since a value that is added to one cannot be used until its transaction has committed.
ALTER TYPE "notice_kind" RENAME TO "former_notice_kind";
CREATE TYPE "notice_kind" AS ENUM (
  'suspended', 'day_before', 'hour_before', 'missed', 'overdue', 'failed', 'cancelled', 'requested', 'approval_required', 'earlier_held');

ALTER TABLE "watches" RENAME "document_id" TO "subject_id";
ALTER TABLE "watches" ALTER "kind" TYPE "subject_kind" USING "kind"::text::"subject_kind";

ALTER TABLE "mishaps" RENAME "document_id" TO "subject_id";
ALTER TABLE "mishaps" RENAME "collection_id" TO "collection_ids";
ALTER TABLE "mishaps" ALTER "kind" TYPE "notice_kind" USING "kind"::text::"notice_kind",
  ALTER "schedule_kind" TYPE "subject_kind" USING "schedule_kind"::text::"subject_kind",
  ALTER "collection_ids" TYPE UUID[] USING ARRAY["collection_ids"], ALTER "collection_ids" DROP NOT NULL,
  ADD COLUMN "item" JSONB;

ALTER TABLE "notices" ALTER "kind" TYPE "notice_kind" USING "kind"::text::"notice_kind",
  ALTER "schedule_kind" TYPE "subject_kind" USING "schedule_kind"::text::"subject_kind";

ALTER TABLE "notice_pages" RENAME "document_id" TO "subject_id";
ALTER TABLE "notice_pages" RENAME "collection_id" TO "collection_ids";
ALTER TABLE "notice_pages" ALTER "collection_ids" TYPE UUID[] USING ARRAY["collection_ids"], ALTER "collection_ids" DROP NOT NULL,
  ADD COLUMN "item" JSONB;

ALTER TABLE "notice_choices" ALTER "kind" TYPE "notice_kind" USING "kind"::text::"notice_kind";
DROP TYPE "former_notice_kind";

-- A release knows its people, and finds a text that waits for approval, without a search of its items.

ALTER TABLE "releases" ADD COLUMN "authorized_by" JSONB;
UPDATE "releases" r SET "authorized_by" = coalesce(
  (SELECT authorized_by FROM "schedules" WHERE release_id = r.id ORDER BY authorized_at LIMIT 1), scheduled_by)
WHERE name IS NOT NULL AND due_at IS NOT NULL;
CREATE INDEX "schedules_unread_items_idx" ON "schedules"("release_id", "document_id")
  WHERE "release_id" IS NOT NULL AND "state" = 'needs_approval' AND "text_accepted_by" IS NULL;

CREATE OR REPLACE FUNCTION watch_schedules() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'INSERT' THEN
    INSERT INTO watches (subject_id, kind, look_at, is_new)
    SELECT document_id, kind::text::subject_kind, (SELECT utc_now()), TRUE FROM written WHERE state <> 'armed' AND kind IS NOT NULL
    ON CONFLICT (subject_id, kind) DO UPDATE SET look_at = excluded.look_at, is_new = TRUE, overdue_for = NULL;
  ELSE
    INSERT INTO watches (subject_id, kind, look_at, is_new)
    SELECT document_id, kind::text::subject_kind, (SELECT utc_now()), TRUE FROM (
      SELECT document_id, kind, state, due_at, version_id, authorized_by, state = 'needs_approval' AND text_accepted_by IS NULL
      FROM written WHERE state <> 'armed' AND kind IS NOT NULL
      EXCEPT
      SELECT document_id, kind, state, due_at, version_id, authorized_by, state = 'needs_approval' AND text_accepted_by IS NULL
      FROM former WHERE state <> 'armed' AND kind IS NOT NULL
    ) changed
    ON CONFLICT (subject_id, kind) DO UPDATE SET look_at = excluded.look_at, is_new = TRUE, overdue_for = NULL;
  END IF;
  RETURN NULL;
END $$;

-- Has the sweep look at a dated release that has changed. While it is suspended, only a new time, page or cause is news.
CREATE FUNCTION watch_release() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'INSERT' OR NEW.due_at IS DISTINCT FROM OLD.due_at OR (CASE WHEN NEW.suspension IS NULL THEN NEW.revision <> OLD.revision
    ELSE (NEW.suspension->'documentId', NEW.suspension->'cause') IS DISTINCT FROM (OLD.suspension->'documentId', OLD.suspension->'cause') END)
  THEN
    INSERT INTO watches (subject_id, kind, look_at, is_new) VALUES (NEW.id, 'release', utc_now(), TRUE)
    ON CONFLICT (subject_id, kind) DO UPDATE SET look_at = excluded.look_at, is_new = TRUE, overdue_for = NULL;
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER "releases_changed" AFTER INSERT OR UPDATE ON "releases" FOR EACH ROW
  WHEN (NEW.name IS NOT NULL AND NEW.due_at IS NOT NULL AND NEW.deployment_id IS NULL) EXECUTE FUNCTION watch_release();

INSERT INTO "watches" (subject_id, kind, look_at, is_new)
SELECT id, 'release', utc_now(), TRUE FROM "releases" WHERE name IS NOT NULL AND id = ANY(held_releases());
