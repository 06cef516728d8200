-- Older releases know nothing of releases, and would publish part of one.
CREATE OR REPLACE FUNCTION oldest_release() RETURNS text LANGUAGE sql STABLE RETURN '0015_releases';

CREATE TYPE "schedule_trigger" AS ENUM ('instant', 'ready');
CREATE TYPE "schedule_group" AS ENUM ('own', 'correction', 'release');
CREATE TYPE "version_purpose" AS ENUM ('draft', 'correction', 'schedule', 'release');

-- Versions learn what they were made from.

DROP TRIGGER "versions_immutable" ON "versions";
ALTER TABLE "versions" RENAME "corrects_id" TO "base_id";
ALTER TABLE "versions" ADD COLUMN "parent_id" UUID, ADD COLUMN "purpose" "version_purpose" NOT NULL DEFAULT 'draft';

UPDATE "versions" SET "parent_id" = "base_id", "purpose" = 'correction' WHERE "base_id" IS NOT NULL;
UPDATE "versions" v SET "parent_id" = drafts.parent_id FROM (
  SELECT id, lag(id) OVER (PARTITION BY document_id ORDER BY number) AS parent_id FROM "versions" WHERE "base_id" IS NULL
) drafts WHERE drafts.id = v.id AND drafts.parent_id IS NOT NULL;

CREATE TRIGGER "versions_immutable"
  BEFORE UPDATE OF "id", "document_id", "number", "path", "title", "locale_tags", "byline", "lead_image", "source_id",
    "parent_id", "base_id", "purpose", "created_by", "created_at"
  ON "versions" FOR EACH STATEMENT EXECUTE FUNCTION refuse_update();

ALTER TABLE "documents" ADD COLUMN "former_version_id" UUID;
UPDATE "documents" d SET "former_version_id" = last.id FROM (
  SELECT DISTINCT ON (document_id) document_id, id FROM "versions" WHERE went_live_at IS NOT NULL
  ORDER BY document_id, went_live_at DESC, number DESC
) last WHERE last.document_id = d.id AND NOT EXISTS (SELECT FROM "live_pages" WHERE document_id = d.id);

CREATE TABLE "releases" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "name" TEXT,
    "note" TEXT,
    "reverts_id" UUID,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "trigger" "schedule_trigger" NOT NULL DEFAULT 'instant',
    "due_at" TIMESTAMP(3),
    "time_zone" TEXT NOT NULL,
    "backdated" BOOLEAN NOT NULL DEFAULT false,
    "not_after" TIMESTAMP(3),
    "scheduled_by" JSONB,
    "suspension" JSONB,
    "deployment_id" UUID,
    "created_by" JSONB NOT NULL,
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT utc_now(),

    CONSTRAINT "releases_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "releases_named_or_undo" CHECK (("name" IS NULL) <> ("reverts_id" IS NULL))
);
CREATE INDEX "releases_workspace_id_created_at_id_idx" ON "releases"("workspace_id", "created_at", "id");
CREATE INDEX "releases_pending_idx" ON "releases"("due_at") WHERE "deployment_id" IS NULL;
ALTER TABLE "releases" ADD CONSTRAINT "releases_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "deployments" ADD COLUMN "release_id" UUID;

-- A schedule becomes an effect, a trigger and a group. No watch changes, so their trigger is off meanwhile.

ALTER TABLE "schedules" DISABLE TRIGGER "schedules_changed";
ALTER TABLE "schedules" ALTER "target_id" DROP EXPRESSION,
  DROP CONSTRAINT "schedules_pkey", DROP CONSTRAINT "schedules_publication_has_version",
  ALTER "state" DROP NOT NULL, ALTER "due_at" DROP NOT NULL, ALTER "ready_at" DROP NOT NULL,
  ADD COLUMN "pins_draft" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "previous_id" UUID,
  ADD COLUMN "previous_is_live" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "base_id" UUID,
  ADD COLUMN "trigger" "schedule_trigger" NOT NULL DEFAULT 'instant',
  ADD COLUMN "not_after" TIMESTAMP(3),
  ADD COLUMN "group_type" "schedule_group" NOT NULL DEFAULT 'own',
  ADD COLUMN "release_id" UUID;

-- An undo that waits becomes a release with no name, under the id of its deployment.
INSERT INTO "releases" (id, workspace_id, reverts_id, trigger, due_at, time_zone, scheduled_by, created_by, created_at)
SELECT DISTINCT ON (1) coalesce(deployment_id, reverts_id), workspace_id, reverts_id, 'ready', due_at, time_zone,
  scheduled_by, scheduled_by, authorized_at
FROM "schedules" WHERE reverts_id IS NOT NULL;

UPDATE "schedules" s SET
  "pins_draft" = kind = 'publish' AND NOT kept,
  "trigger" = CASE WHEN by_hand THEN 'ready' ELSE 'instant' END::schedule_trigger,
  "group_type" = CASE kind WHEN 'correct' THEN 'correction' ELSE 'own' END::schedule_group,
  "release_id" = CASE WHEN reverts_id IS NOT NULL THEN coalesce(deployment_id, reverts_id) END,
  -- An undo that removes a page had the same target as that page's takedown.
  "target_id" = CASE WHEN kind = 'unpublish' AND EXISTS (
    SELECT FROM "schedules" WHERE document_id = s.document_id AND kind = 'correct' AND version_id IS NULL)
    THEN gen_random_uuid() ELSE target_id END,
  "previous_id" = CASE WHEN version_id IS NOT NULL THEN coalesce(
    (SELECT version_id FROM "schedules" WHERE document_id = s.document_id AND kind = 'correct' AND s.kind = 'publish'),
    (SELECT version_id FROM "live_pages" WHERE document_id = s.document_id),
    (SELECT former_version_id FROM "documents" WHERE id = s.document_id)) END,
  "previous_is_live" = version_id IS NOT NULL AND coalesce(
    (SELECT version_id IS NOT NULL FROM "schedules" WHERE document_id = s.document_id AND kind = 'correct' AND s.kind = 'publish'),
    EXISTS (SELECT FROM "live_pages" WHERE document_id = s.document_id));

-- A correction that is the current version could also be a suspended publication's, and so share its target.
UPDATE "schedules" s SET "target_id" = gen_random_uuid() WHERE kind = 'publish' AND EXISTS (
  SELECT FROM "schedules" WHERE document_id = s.document_id AND kind = 'correct' AND target_id = s.target_id);

DROP INDEX "schedules_target_id_idx";
ALTER TABLE "schedules" DROP COLUMN "kind", DROP COLUMN "kept", DROP COLUMN "by_hand", DROP COLUMN "reverts_id";
ALTER TABLE "schedules" ADD COLUMN "kind" "schedule_kind" GENERATED ALWAYS AS (CASE
  WHEN group_type = 'correction'::schedule_group THEN 'correct'::schedule_kind
  WHEN group_type = 'release'::schedule_group THEN NULL::schedule_kind
  WHEN version_id IS NULL THEN 'unpublish'::schedule_kind ELSE 'publish'::schedule_kind END) STORED;

ALTER TABLE "schedules" ADD CONSTRAINT "schedules_pkey" PRIMARY KEY ("target_id"),
  ADD CONSTRAINT "schedules_release_id_fkey" FOREIGN KEY ("release_id") REFERENCES "releases"("id") ON DELETE CASCADE ON UPDATE CASCADE,
  ADD CONSTRAINT "schedules_fit_their_group" CHECK ("group_type" = 'correction' OR ("group_type" = 'release') = ("release_id" IS NOT NULL)),
  ADD CONSTRAINT "schedules_undated_in_release" CHECK (
    num_nulls("state", "due_at", "ready_at") = 0 OR num_nulls("state", "due_at", "ready_at") = 3 AND "group_type" = 'release');
CREATE UNIQUE INDEX "schedules_document_id_kind_key" ON "schedules"("document_id", "kind");
CREATE UNIQUE INDEX "schedules_items_key" ON "schedules"("release_id", "document_id") WHERE "release_id" IS NOT NULL;
CREATE INDEX "schedules_item_collections_idx" ON "schedules"("release_id", "collection_id") WHERE "release_id" IS NOT NULL;
CREATE INDEX "schedules_item_removals_idx" ON "schedules"("release_id", "collection_id") WHERE "release_id" IS NOT NULL AND "version_id" IS NULL;
CREATE INDEX "schedules_held_items_idx" ON "schedules"("release_id", "state") WHERE "release_id" IS NOT NULL AND "state" <> 'armed';

-- The version that a text takes account of, given the version that comes before it on its page's timeline. Its base has
-- changed if the two differ. The search goes up the text's ancestors, and ends at the first that has been a stop on the
-- timeline, or that names its base. `target` is the schedule that takes the text, if one does, and its record is trusted.
CREATE FUNCTION base_of(text_id uuid, previous uuid, target uuid) RETURNS uuid LANGUAGE plpgsql STABLE AS $$
DECLARE
  v record;
  own record;
  at uuid := text_id;
  line uuid[] := '{}';
  base uuid;
BEGIN
  SELECT version_id, base_id INTO own FROM schedules WHERE target_id = target;
  WHILE at IS NOT NULL LOOP
    IF at = previous AND at <> text_id THEN RETURN previous; END IF;
    SELECT parent_id, base_id, went_live_at INTO v FROM versions WHERE id = at;
    IF at = own.version_id THEN
      -- What a person accepted for the schedule counts for more than how the text was made.
      IF at = text_id OR own.base_id IS NOT DISTINCT FROM previous THEN RETURN own.base_id; END IF;
      line := line || at;
      base := own.base_id;
      EXIT;
    END IF;
    IF at <> text_id AND (v.went_live_at IS NOT NULL OR (SELECT bool_or(NOT pins_draft) FROM schedules WHERE version_id = at)) THEN
      base := at;
      EXIT;
    END IF;
    line := line || at;
    base := v.base_id;
    EXIT WHEN base IS NOT NULL;
    at := v.parent_id;
  END LOOP;
  IF base = previous OR previous = text_id THEN RETURN base; END IF;

  -- If both texts were made from one draft, that draft is a nearer base.
  at := previous;
  WHILE at IS NOT NULL AND at IS DISTINCT FROM base LOOP
    IF at = ANY(line) THEN RETURN at; END IF;
    at := (SELECT parent_id FROM versions WHERE id = at);
  END LOOP;
  RETURN base;
END $$;

-- Whether a version was made from another, in any number of steps.
CREATE FUNCTION descends_from(text_id uuid, ancestor uuid) RETURNS boolean LANGUAGE sql STABLE RETURN EXISTS (
  WITH RECURSIVE line(id) AS (
    SELECT text_id UNION ALL SELECT (SELECT parent_id FROM versions WHERE id = line.id) FROM line WHERE id IS NOT NULL)
  SELECT FROM line WHERE id = ancestor);

-- The releases that wait for a person, so that none of their items goes out. As a function it is planned once.
CREATE FUNCTION held_releases() RETURNS uuid[] LANGUAGE plpgsql STABLE SET enable_seqscan = off AS $$
BEGIN
  RETURN ARRAY(SELECT id FROM releases r WHERE deployment_id IS NULL AND due_at IS NOT NULL
    AND (suspension IS NOT NULL OR (SELECT TRUE FROM schedules WHERE release_id = r.id AND state <> 'armed' LIMIT 1)));
END $$;

-- The collections that a release has items in, or had as it went out. An undo has its deployment's id, and keeps
-- the collections that it was asked for in. It takes one look-up for each, at any size.
CREATE FUNCTION release_collections(release uuid) RETURNS uuid[] LANGUAGE plpgsql STABLE SET enable_seqscan = off AS $$
BEGIN
  RETURN ARRAY(
    WITH RECURSIVE found(id) AS (
      (SELECT collection_id FROM schedules WHERE release_id = release ORDER BY collection_id LIMIT 1)
      UNION ALL SELECT (
        SELECT collection_id FROM schedules WHERE release_id = release AND collection_id > found.id ORDER BY collection_id LIMIT 1)
      FROM found WHERE id IS NOT NULL)
    SELECT id FROM found WHERE id IS NOT NULL
    UNION SELECT collection_id FROM deployment_counts WHERE deployment_id = (SELECT coalesce(deployment_id, id) FROM releases WHERE id = release));
END $$;

-- Whatever was authorized has been accepted over the page as it is.
UPDATE "schedules" SET "base_id" = CASE WHEN state = 'needs_reconfirm' AND kind = 'publish'
  THEN base_of(version_id, previous_id, NULL) ELSE previous_id END WHERE version_id IS NOT NULL;
ALTER TABLE "schedules" ENABLE TRIGGER "schedules_changed";

-- The items of a named release have no kind, and no watch of their own.
CREATE OR REPLACE FUNCTION watch_schedules() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'INSERT' THEN
    INSERT INTO watches (document_id, kind, look_at, is_new)
    SELECT document_id, kind, (SELECT utc_now()), TRUE FROM written WHERE state <> 'armed' AND kind IS NOT NULL
    ON CONFLICT (document_id, kind) DO UPDATE SET look_at = excluded.look_at, is_new = TRUE, overdue_for = NULL;
  ELSE
    INSERT INTO watches (document_id, kind, look_at, is_new)
    SELECT document_id, kind, (SELECT utc_now()), TRUE FROM (
      SELECT document_id, kind, state, due_at, version_id, authorized_by, state = 'needs_approval' AND text_accepted_by IS NULL
      FROM written WHERE state <> 'armed' AND kind IS NOT NULL
      EXCEPT
      SELECT document_id, kind, state, due_at, version_id, authorized_by, state = 'needs_approval' AND text_accepted_by IS NULL
      FROM former WHERE state <> 'armed' AND kind IS NOT NULL
    ) changed
    ON CONFLICT (document_id, kind) DO UPDATE SET look_at = excluded.look_at, is_new = TRUE, overdue_for = NULL;
  END IF;
  RETURN NULL;
END $$;

ALTER TABLE "samples" ADD COLUMN "release_id" UUID;
