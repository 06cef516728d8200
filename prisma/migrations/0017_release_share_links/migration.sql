-- Older releases take every share link to have a version.
CREATE OR REPLACE FUNCTION oldest_release() RETURNS text LANGUAGE sql STABLE RETURN '0017_release_share_links';

ALTER TABLE "share_links" ALTER "version_id" DROP NOT NULL, ADD COLUMN "release_id" UUID,
  ADD CONSTRAINT "share_links_one_subject" CHECK (num_nonnulls("version_id", "release_id") = 1),
  ADD CONSTRAINT "share_links_release_id_fkey" FOREIGN KEY ("release_id") REFERENCES "releases"("id") ON DELETE CASCADE ON UPDATE CASCADE;
CREATE INDEX "share_links_release_id_idx" ON "share_links"("release_id");
