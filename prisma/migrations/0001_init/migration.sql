-- The database's clock, in UTC whatever the session's zone. Unlike now(), it moves during a transaction.
CREATE FUNCTION utc_now() RETURNS timestamp LANGUAGE sql VOLATILE
  RETURN date_trunc('milliseconds', clock_timestamp() AT TIME ZONE 'UTC');

-- CreateEnum
CREATE TYPE "link_purpose" AS ENUM ('setup', 'invitation', 'reset');

-- CreateEnum
CREATE TYPE "status" AS ENUM ('draft', 'in_review', 'approved', 'published', 'archived');

-- CreateEnum
CREATE TYPE "review_status" AS ENUM ('draft', 'in_review', 'approved');

-- CreateEnum
CREATE TYPE "schedule_kind" AS ENUM ('publish', 'unpublish', 'correct');

-- CreateEnum
CREATE TYPE "schedule_state" AS ENUM ('armed', 'needs_reconfirm', 'needs_approval');

-- CreateEnum
CREATE TYPE "deployment_status" AS ENUM ('queued', 'building', 'waiting', 'live', 'failed', 'superseded');

-- CreateEnum
CREATE TYPE "deployment_badge" AS ENUM ('Pages', 'Removal');

-- CreateEnum
CREATE TYPE "build_state" AS ENUM ('queued', 'building', 'waiting', 'decided', 'live', 'failed', 'superseded');

-- CreateTable
CREATE TABLE "users" (
    "id" UUID NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "password_hash" TEXT NOT NULL,
    "is_site_admin" BOOLEAN NOT NULL DEFAULT false,
    "last_workspace_id" UUID,
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT utc_now(),

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "sessions" (
    "id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "expires_at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "one_time_links" (
    "id" UUID NOT NULL,
    "purpose" "link_purpose" NOT NULL,
    "secret_hash" TEXT NOT NULL,
    "email" TEXT,
    "user_id" UUID,
    "workspace_id" UUID,
    "role_id" UUID,
    "created_by_id" UUID,
    "token_id" UUID,
    "expires_at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "one_time_links_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "api_tokens" (
    "id" UUID NOT NULL,
    "workspace_id" UUID,
    "owner_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "secret_hash" TEXT NOT NULL,
    "abilities" TEXT[],
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT utc_now(),
    "expires_at" TIMESTAMP(3),
    "last_used_at" TIMESTAMP(3),
    "calls" INTEGER NOT NULL DEFAULT 0,
    "counted_from" TIMESTAMP(3),

    CONSTRAINT "api_tokens_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ci_trusts" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "owner_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "issuer" TEXT NOT NULL,
    "claims" JSONB NOT NULL,
    "collection_ids" UUID[],
    "minimum_status" "review_status" NOT NULL,
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT utc_now(),
    "last_used_at" TIMESTAMP(3),
    "calls" INTEGER NOT NULL DEFAULT 0,
    "counted_from" TIMESTAMP(3),

    CONSTRAINT "ci_trusts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "rate_limits" (
    "key" TEXT NOT NULL,
    "points" INTEGER NOT NULL,
    "expire" TIMESTAMP(3),

    CONSTRAINT "rate_limits_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "workspaces" (
    "id" UUID NOT NULL,
    "slug" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "time_zone" TEXT NOT NULL,
    "locales" TEXT[],
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT utc_now(),

    CONSTRAINT "workspaces_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "samples" (
    "workspace_id" UUID NOT NULL,
    "document_ids" UUID[],
    "collection_ids" UUID[],
    "image_ids" UUID[],
    "plan_ids" UUID[],
    "locales" TEXT[],
    "problem" TEXT,
    "finished_at" TIMESTAMP(3) NOT NULL DEFAULT utc_now(),

    CONSTRAINT "samples_pkey" PRIMARY KEY ("workspace_id")
);

-- CreateTable
CREATE TABLE "roles" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "abilities" TEXT[],

    CONSTRAINT "roles_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "memberships" (
    "workspace_id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "role_id" UUID NOT NULL,

    CONSTRAINT "memberships_pkey" PRIMARY KEY ("workspace_id","user_id")
);

-- CreateTable
CREATE TABLE "collections" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "path" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "publish_from" "review_status",
    "require_second_approver" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "collections_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "document_sets" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "document_sets_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "documents" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "collection_id" UUID NOT NULL,
    "set_id" UUID,
    "current_version_id" UUID NOT NULL,
    "search_text" TEXT NOT NULL,
    "former_published_at" TIMESTAMP(3),
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT utc_now(),
    "edited_at" TIMESTAMP(3) NOT NULL DEFAULT utc_now(),

    CONSTRAINT "documents_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "versions" (
    "id" UUID NOT NULL,
    "document_id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "status" "status" NOT NULL,
    "went_live_at" TIMESTAMP(3),
    "path" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "locale_tags" TEXT[],
    "byline" TEXT,
    "lead_image" TEXT,
    "source_id" TEXT,
    "corrects_id" UUID,
    "created_by" JSONB NOT NULL,
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT utc_now(),

    CONSTRAINT "versions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "version_locales" (
    "version_id" UUID NOT NULL,
    "locale" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "summary" TEXT,
    "body" TEXT NOT NULL,
    "fields" JSONB NOT NULL,

    CONSTRAINT "version_locales_pkey" PRIMARY KEY ("version_id","locale")
);

-- CreateTable
CREATE TABLE "images" (
    "id" UUID NOT NULL,
    "collection_id" UUID NOT NULL,
    "type" TEXT NOT NULL,
    "data" BYTEA NOT NULL,
    "uploader_id" TEXT NOT NULL,
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT utc_now(),

    CONSTRAINT "images_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "image_uses" (
    "image_id" UUID NOT NULL,
    "version_id" UUID NOT NULL,

    CONSTRAINT "image_uses_pkey" PRIMARY KEY ("image_id","version_id")
);

-- CreateTable
CREATE TABLE "path_claims" (
    "collection_id" UUID NOT NULL,
    "path" TEXT NOT NULL,
    "document_id" UUID NOT NULL,

    CONSTRAINT "path_claims_pkey" PRIMARY KEY ("collection_id","path")
);

-- CreateTable
CREATE TABLE "live_pages" (
    "document_id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "collection_id" UUID NOT NULL,
    "version_id" UUID NOT NULL,
    "path" TEXT NOT NULL,
    "locale_tags" TEXT[],
    "published_at" TIMESTAMP(3) NOT NULL,
    "updated_at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "live_pages_pkey" PRIMARY KEY ("document_id")
);

-- CreateTable
CREATE TABLE "live_counts" (
    "id" BIGSERIAL NOT NULL,
    "collection_id" UUID NOT NULL,
    "pages" INTEGER NOT NULL,

    CONSTRAINT "live_counts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "schedules" (
    "document_id" UUID NOT NULL,
    "kind" "schedule_kind" NOT NULL,
    "workspace_id" UUID NOT NULL,
    "collection_id" UUID NOT NULL,
    "version_id" UUID,
    "target_id" UUID NOT NULL GENERATED ALWAYS AS (COALESCE(version_id, document_id)) STORED,
    "kept" BOOLEAN NOT NULL DEFAULT false,
    "reverts_id" UUID,
    "state" "schedule_state" NOT NULL,
    "due_at" TIMESTAMP(3) NOT NULL,
    "time_zone" TEXT NOT NULL,
    "backdated" BOOLEAN NOT NULL,
    "by_hand" BOOLEAN NOT NULL DEFAULT false,
    "scheduled_by" JSONB NOT NULL,
    "authorized_by" JSONB NOT NULL,
    "authorized_at" TIMESTAMP(3) NOT NULL,
    "suspension" JSONB,
    "ready_at" TIMESTAMP(3) NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "last_error" TEXT,
    "deployment_id" UUID,

    CONSTRAINT "schedules_pkey" PRIMARY KEY ("document_id","kind")
);

-- CreateTable
CREATE TABLE "deployments" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "status" "deployment_status" NOT NULL,
    "badge" "deployment_badge" NOT NULL,
    "initiator" JSONB NOT NULL,
    "planned_at" TIMESTAMP(3) NOT NULL,
    "live_at" TIMESTAMP(3),
    "late_ms" DOUBLE PRECISION,
    "attempts" INTEGER NOT NULL,
    "error" TEXT,
    "commit" TEXT,
    "note" TEXT,
    "applied_at" TIMESTAMP(3),
    "ready_at" TIMESTAMP(3),
    "build_id" UUID,
    "reverts_id" UUID,
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT utc_now(),

    CONSTRAINT "deployments_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "builds" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "state" "build_state" NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "deployment_id" UUID,
    "target_ids" UUID[],
    "instant" TIMESTAMP(3) NOT NULL,
    "expected_at" TIMESTAMP(3) NOT NULL,
    "attempts" INTEGER NOT NULL,
    "commit" TEXT,
    "artifact" TEXT,
    "steps" JSONB NOT NULL,
    "log" TEXT NOT NULL DEFAULT '',
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT utc_now(),

    CONSTRAINT "builds_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "deployment_counts" (
    "deployment_id" UUID NOT NULL,
    "collection_id" UUID NOT NULL,
    "pages" INTEGER NOT NULL,

    CONSTRAINT "deployment_counts_pkey" PRIMARY KEY ("deployment_id","collection_id")
);

-- CreateTable
CREATE TABLE "deployment_pages" (
    "deployment_id" UUID NOT NULL,
    "document_id" UUID NOT NULL,
    "collection_id" UUID NOT NULL,
    "version_id" UUID,
    "previous_version_id" UUID,
    "previous_published_at" TIMESTAMP(3),
    "previous_updated_at" TIMESTAMP(3),
    "from_status" "status" NOT NULL,
    "title" TEXT NOT NULL,
    "path" TEXT NOT NULL,

    CONSTRAINT "deployment_pages_pkey" PRIMARY KEY ("deployment_id","document_id")
);

-- CreateTable
CREATE TABLE "deliverables" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "title" TEXT NOT NULL,
    "day" DATE NOT NULL,
    "owner_id" UUID,
    "document_id" UUID,
    "collection_id" UUID,

    CONSTRAINT "deliverables_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "calendar_feeds" (
    "workspace_id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "member_id" UUID,
    "secret_hash" TEXT NOT NULL,
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT utc_now(),

    CONSTRAINT "calendar_feeds_pkey" PRIMARY KEY ("workspace_id","user_id")
);

-- CreateTable
CREATE TABLE "audit_events" (
    "id" BIGSERIAL NOT NULL,
    "workspace_id" UUID NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "action" TEXT NOT NULL,
    "actor_type" TEXT NOT NULL,
    "actor_id" TEXT NOT NULL,
    "actor_name" TEXT NOT NULL,
    "collection_ids" UUID[],
    "document_id" UUID,
    "document_title" TEXT,
    "details" JSONB NOT NULL,

    CONSTRAINT "audit_events_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "leases" (
    "workspace_id" UUID NOT NULL,
    "holder" UUID NOT NULL,
    "token" INTEGER NOT NULL,
    "expires_at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "leases_pkey" PRIMARY KEY ("workspace_id")
);

-- CreateTable
CREATE TABLE "heartbeat" (
    "id" BOOLEAN NOT NULL DEFAULT true,
    "swept_at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "heartbeat_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "users_email_key" ON "users"("email");

-- CreateIndex
CREATE INDEX "sessions_user_id_idx" ON "sessions"("user_id");

-- CreateIndex
CREATE UNIQUE INDEX "one_time_links_secret_hash_key" ON "one_time_links"("secret_hash");

-- CreateIndex
CREATE UNIQUE INDEX "api_tokens_secret_hash_key" ON "api_tokens"("secret_hash");

-- CreateIndex
CREATE INDEX "api_tokens_workspace_id_idx" ON "api_tokens"("workspace_id");

-- CreateIndex
CREATE INDEX "ci_trusts_workspace_id_idx" ON "ci_trusts"("workspace_id");

-- CreateIndex
CREATE UNIQUE INDEX "workspaces_slug_key" ON "workspaces"("slug");

-- CreateIndex
CREATE UNIQUE INDEX "roles_workspace_id_name_key" ON "roles"("workspace_id", "name");

-- CreateIndex
CREATE INDEX "memberships_user_id_idx" ON "memberships"("user_id");

-- CreateIndex
CREATE UNIQUE INDEX "collections_workspace_id_path_key" ON "collections"("workspace_id", "path");

-- CreateIndex
CREATE UNIQUE INDEX "document_sets_workspace_id_name_key" ON "document_sets"("workspace_id", "name");

-- CreateIndex
CREATE UNIQUE INDEX "documents_current_version_id_key" ON "documents"("current_version_id");

-- CreateIndex
CREATE INDEX "documents_workspace_id_edited_at_id_idx" ON "documents"("workspace_id", "edited_at", "id");

-- CreateIndex
CREATE INDEX "documents_collection_id_edited_at_id_idx" ON "documents"("collection_id", "edited_at", "id");

-- CreateIndex
CREATE INDEX "documents_set_id_idx" ON "documents"("set_id");

-- CreateIndex
CREATE INDEX "versions_path_idx" ON "versions"("path");

-- CreateIndex
CREATE INDEX "versions_source_id_idx" ON "versions"("source_id");

-- CreateIndex
CREATE UNIQUE INDEX "versions_document_id_number_key" ON "versions"("document_id", "number");

-- CreateIndex
CREATE INDEX "images_collection_id_idx" ON "images"("collection_id");

-- CreateIndex
CREATE INDEX "image_uses_version_id_idx" ON "image_uses"("version_id");

-- CreateIndex
CREATE INDEX "path_claims_document_id_idx" ON "path_claims"("document_id");

-- CreateIndex
CREATE INDEX "live_pages_collection_id_published_at_document_id_idx" ON "live_pages"("collection_id", "published_at", "document_id");

-- CreateIndex
CREATE INDEX "live_pages_workspace_id_published_at_document_id_idx" ON "live_pages"("workspace_id", "published_at", "document_id");

-- CreateIndex
CREATE UNIQUE INDEX "live_pages_collection_id_path_key" ON "live_pages"("collection_id", "path");

-- CreateIndex
CREATE INDEX "live_counts_collection_id_idx" ON "live_counts"("collection_id");

-- CreateIndex
CREATE INDEX "schedules_state_ready_at_idx" ON "schedules"("state", "ready_at");

-- CreateIndex
CREATE INDEX "schedules_deployment_id_idx" ON "schedules"("deployment_id");

-- CreateIndex
CREATE INDEX "schedules_workspace_id_due_at_document_id_idx" ON "schedules"("workspace_id", "due_at", "document_id");

-- CreateIndex
CREATE INDEX "schedules_version_id_idx" ON "schedules"("version_id");

-- CreateIndex
CREATE INDEX "schedules_target_id_idx" ON "schedules"("target_id");

-- CreateIndex
CREATE INDEX "deployments_workspace_id_created_at_id_idx" ON "deployments"("workspace_id", "created_at", "id");

-- CreateIndex
CREATE INDEX "deployments_workspace_id_live_at_idx" ON "deployments"("workspace_id", "live_at");

-- CreateIndex
CREATE INDEX "deployments_status_idx" ON "deployments"("status");

-- CreateIndex
CREATE INDEX "deployments_build_id_idx" ON "deployments"("build_id");

-- CreateIndex
CREATE INDEX "deployments_reverts_id_idx" ON "deployments"("reverts_id");

-- CreateIndex
CREATE INDEX "builds_workspace_id_state_created_at_idx" ON "builds"("workspace_id", "state", "created_at");

-- CreateIndex
CREATE INDEX "deliverables_workspace_id_day_id_idx" ON "deliverables"("workspace_id", "day", "id");

-- CreateIndex
CREATE INDEX "deliverables_document_id_idx" ON "deliverables"("document_id");

-- CreateIndex
CREATE UNIQUE INDEX "calendar_feeds_secret_hash_key" ON "calendar_feeds"("secret_hash");

-- CreateIndex
CREATE UNIQUE INDEX "calendar_feeds_workspace_id_member_id_key" ON "calendar_feeds"("workspace_id", "member_id");

-- CreateIndex
CREATE INDEX "audit_events_workspace_id_action_collection_ids_at_id_idx" ON "audit_events"("workspace_id", "action", "collection_ids", "at", "id");

-- CreateIndex
CREATE INDEX "audit_events_by_actor_idx" ON "audit_events"("workspace_id", "actor_id", "action", "collection_ids", "at", "id");

-- CreateIndex
CREATE INDEX "audit_events_document_id_idx" ON "audit_events"("document_id");

-- AddForeignKey
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "one_time_links" ADD CONSTRAINT "one_time_links_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "one_time_links" ADD CONSTRAINT "one_time_links_role_id_fkey" FOREIGN KEY ("role_id") REFERENCES "roles"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "one_time_links" ADD CONSTRAINT "one_time_links_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "one_time_links" ADD CONSTRAINT "one_time_links_created_by_id_fkey" FOREIGN KEY ("created_by_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "one_time_links" ADD CONSTRAINT "one_time_links_token_id_fkey" FOREIGN KEY ("token_id") REFERENCES "api_tokens"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "api_tokens" ADD CONSTRAINT "api_tokens_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "api_tokens" ADD CONSTRAINT "api_tokens_owner_id_fkey" FOREIGN KEY ("owner_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ci_trusts" ADD CONSTRAINT "ci_trusts_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ci_trusts" ADD CONSTRAINT "ci_trusts_owner_id_fkey" FOREIGN KEY ("owner_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "samples" ADD CONSTRAINT "samples_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "roles" ADD CONSTRAINT "roles_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_role_id_fkey" FOREIGN KEY ("role_id") REFERENCES "roles"("id") ON DELETE NO ACTION ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "collections" ADD CONSTRAINT "collections_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "document_sets" ADD CONSTRAINT "document_sets_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "documents" ADD CONSTRAINT "documents_collection_id_fkey" FOREIGN KEY ("collection_id") REFERENCES "collections"("id") ON DELETE NO ACTION ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "documents" ADD CONSTRAINT "documents_set_id_fkey" FOREIGN KEY ("set_id") REFERENCES "document_sets"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "documents" ADD CONSTRAINT "documents_current_version_id_fkey" FOREIGN KEY ("current_version_id") REFERENCES "versions"("id") ON DELETE NO ACTION ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "versions" ADD CONSTRAINT "versions_document_id_fkey" FOREIGN KEY ("document_id") REFERENCES "documents"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "version_locales" ADD CONSTRAINT "version_locales_version_id_fkey" FOREIGN KEY ("version_id") REFERENCES "versions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "images" ADD CONSTRAINT "images_collection_id_fkey" FOREIGN KEY ("collection_id") REFERENCES "collections"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "image_uses" ADD CONSTRAINT "image_uses_image_id_fkey" FOREIGN KEY ("image_id") REFERENCES "images"("id") ON DELETE NO ACTION ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "image_uses" ADD CONSTRAINT "image_uses_version_id_fkey" FOREIGN KEY ("version_id") REFERENCES "versions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "path_claims" ADD CONSTRAINT "path_claims_collection_id_fkey" FOREIGN KEY ("collection_id") REFERENCES "collections"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "path_claims" ADD CONSTRAINT "path_claims_document_id_fkey" FOREIGN KEY ("document_id") REFERENCES "documents"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "live_pages" ADD CONSTRAINT "live_pages_document_id_fkey" FOREIGN KEY ("document_id") REFERENCES "documents"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "schedules" ADD CONSTRAINT "schedules_document_id_fkey" FOREIGN KEY ("document_id") REFERENCES "documents"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "schedules" ADD CONSTRAINT "schedules_version_id_fkey" FOREIGN KEY ("version_id") REFERENCES "versions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "deployments" ADD CONSTRAINT "deployments_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "deployments" ADD CONSTRAINT "deployments_build_id_fkey" FOREIGN KEY ("build_id") REFERENCES "builds"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "builds" ADD CONSTRAINT "builds_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "deployment_counts" ADD CONSTRAINT "deployment_counts_deployment_id_fkey" FOREIGN KEY ("deployment_id") REFERENCES "deployments"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "deliverables" ADD CONSTRAINT "deliverables_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "deliverables" ADD CONSTRAINT "deliverables_owner_id_fkey" FOREIGN KEY ("owner_id") REFERENCES "users"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "deliverables" ADD CONSTRAINT "deliverables_document_id_fkey" FOREIGN KEY ("document_id") REFERENCES "documents"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "deliverables" ADD CONSTRAINT "deliverables_collection_id_fkey" FOREIGN KEY ("collection_id") REFERENCES "collections"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "calendar_feeds" ADD CONSTRAINT "calendar_feeds_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "calendar_feeds" ADD CONSTRAINT "calendar_feeds_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "calendar_feeds" ADD CONSTRAINT "calendar_feeds_workspace_id_member_id_fkey" FOREIGN KEY ("workspace_id", "member_id") REFERENCES "memberships"("workspace_id", "user_id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "leases" ADD CONSTRAINT "leases_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- What the Prisma schema cannot say.

-- Room in each page for a cohort's updates, which then touch no index.
ALTER TABLE "versions" SET (fillfactor = 45);
ALTER TABLE "live_pages" SET (fillfactor = 45);

-- Counting a new cohort of 100,000 would make its first reader late. One counter would stay locked for the whole lead,
-- so each change adds a row, and folds into it the rows that no other transaction holds.
CREATE FUNCTION count_live_pages() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  WITH change AS (
    SELECT collection_id, count(*) * TG_ARGV[0]::int AS pages FROM changed GROUP BY 1
  ), folded AS (
    DELETE FROM live_counts WHERE id = ANY(ARRAY(
      SELECT id FROM live_counts WHERE collection_id IN (SELECT collection_id FROM change) FOR UPDATE SKIP LOCKED))
    RETURNING collection_id, pages
  )
  INSERT INTO live_counts (collection_id, pages)
  SELECT collection_id, sum(pages) FROM (TABLE change UNION ALL TABLE folded) counts GROUP BY 1 HAVING sum(pages) <> 0;
  RETURN NULL;
END $$;

CREATE TRIGGER "live_pages_added" AFTER INSERT ON "live_pages" REFERENCING NEW TABLE AS changed
  FOR EACH STATEMENT EXECUTE FUNCTION count_live_pages(1);

CREATE TRIGGER "live_pages_removed" AFTER DELETE ON "live_pages" REFERENCING OLD TABLE AS changed
  FOR EACH STATEMENT EXECUTE FUNCTION count_live_pages('-1');

ALTER TABLE "schedules"
  ADD CONSTRAINT "schedules_never_early" CHECK ("ready_at" >= "due_at"),
  ADD CONSTRAINT "schedules_publication_has_version" CHECK ("kind" = 'correct' OR ("kind" = 'publish') = ("version_id" IS NOT NULL)),
  ADD CONSTRAINT "schedules_suspension_has_reason" CHECK (("state" = 'needs_reconfirm') = ("suspension" IS NOT NULL));

ALTER TABLE "calendar_feeds" ADD CONSTRAINT "calendar_feeds_own_membership" CHECK ("member_id" = "user_id");

ALTER TABLE "heartbeat" ADD CONSTRAINT "heartbeat_one_row" CHECK ("id");

CREATE FUNCTION refuse_update() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'Rows of % never change.', TG_TABLE_NAME;
END $$;

CREATE TRIGGER "versions_immutable"
  BEFORE UPDATE OF "id", "document_id", "number", "path", "title", "locale_tags", "byline", "lead_image", "source_id", "corrects_id", "created_by", "created_at"
  ON "versions" FOR EACH STATEMENT EXECUTE FUNCTION refuse_update();

CREATE TRIGGER "version_locales_immutable"
  BEFORE UPDATE ON "version_locales" FOR EACH STATEMENT EXECUTE FUNCTION refuse_update();

CREATE TRIGGER "audit_events_immutable"
  BEFORE UPDATE ON "audit_events" FOR EACH STATEMENT EXECUTE FUNCTION refuse_update();
