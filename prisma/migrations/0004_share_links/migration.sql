-- CreateTable
CREATE TABLE "share_links" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "version_id" UUID NOT NULL,
    "secret_hash" TEXT NOT NULL,
    "label" TEXT,
    "created_by" JSONB NOT NULL,
    "maker_id" UUID NOT NULL,
    "member_id" UUID,
    "token_id" UUID,
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT utc_now(),
    "expires_at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "share_links_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "share_links_secret_hash_key" ON "share_links"("secret_hash");

-- CreateIndex
CREATE INDEX "share_links_version_id_idx" ON "share_links"("version_id");

-- AddForeignKey
ALTER TABLE "share_links" ADD CONSTRAINT "share_links_version_id_fkey" FOREIGN KEY ("version_id") REFERENCES "versions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "share_links" ADD CONSTRAINT "share_links_maker_id_fkey" FOREIGN KEY ("maker_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "share_links" ADD CONSTRAINT "share_links_workspace_id_member_id_fkey" FOREIGN KEY ("workspace_id", "member_id") REFERENCES "memberships"("workspace_id", "user_id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "share_links" ADD CONSTRAINT "share_links_token_id_fkey" FOREIGN KEY ("token_id") REFERENCES "api_tokens"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- What the Prisma schema cannot say.

ALTER TABLE "share_links" ADD CONSTRAINT "share_links_own_membership" CHECK ("member_id" = "maker_id");
