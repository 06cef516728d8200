CREATE TABLE "site_changes" (
    "id" BIGSERIAL NOT NULL,
    "workspace_id" UUID NOT NULL,
    "of_pages" BOOLEAN NOT NULL,
    "mark" BIGINT NOT NULL,

    CONSTRAINT "site_changes_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "site_changes_workspace_id_idx" ON "site_changes"("workspace_id");

-- One counter would stay locked for a cohort's whole lead, so each change adds a row, and folds into it the rows that no
-- other transaction holds. The marks are random, so that a restored database never reuses a stamp for other pages.
CREATE FUNCTION mark_sites(workspace_ids uuid[], pages_changed boolean) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  WITH folded AS (
    DELETE FROM site_changes WHERE id = ANY(ARRAY(
      SELECT id FROM site_changes WHERE workspace_id = ANY(workspace_ids) AND of_pages = pages_changed FOR UPDATE SKIP LOCKED))
    RETURNING workspace_id, mark
  )
  INSERT INTO site_changes (workspace_id, of_pages, mark)
  SELECT w.id, pages_changed, hashtextextended(gen_random_uuid()::text, 0) # coalesce((SELECT bit_xor(mark) FROM folded WHERE workspace_id = w.id), 0)
  FROM workspaces w WHERE w.id = ANY(workspace_ids);
END $$;

CREATE FUNCTION mark_changed_sites() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  workspace_ids uuid[];
BEGIN
  IF TG_TABLE_NAME = 'workspaces' THEN workspace_ids := ARRAY(SELECT id FROM changed);
  ELSE workspace_ids := ARRAY(SELECT DISTINCT workspace_id FROM changed);
  END IF;
  IF workspace_ids <> '{}' THEN PERFORM mark_sites(workspace_ids, TG_TABLE_NAME = 'live_pages'); END IF;
  RETURN NULL;
END $$;

-- Readers get nothing but these three tables, and versions and images, which never change.
DO $$
DECLARE
  watched text;
  change text;
BEGIN
  FOREACH watched IN ARRAY '{workspaces, collections, live_pages}'::text[] LOOP
    FOREACH change IN ARRAY '{insert, update, delete}'::text[] LOOP
      EXECUTE format('CREATE TRIGGER %I AFTER %s ON %I REFERENCING %s TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION mark_changed_sites()',
        watched || '_' || change || '_marks_site', change, watched, CASE change WHEN 'delete' THEN 'OLD' ELSE 'NEW' END);
    END LOOP;
  END LOOP;
END $$;

-- Each of these sites' stamps, which differs whenever what its readers get does. What follows the space is its pages' part.
-- A function, so that its plan is kept.
CREATE FUNCTION site_stamps(slugs text[]) RETURNS json LANGUAGE plpgsql STABLE SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off AS $$
BEGIN
  RETURN (
    SELECT json_agg((
      SELECT (SELECT concat(w.id, bit_xor(mark) FILTER (WHERE NOT of_pages), ' ', bit_xor(mark) FILTER (WHERE of_pages))
        FROM site_changes WHERE workspace_id = w.id)
      FROM workspaces w WHERE w.slug = wanted.slug) ORDER BY place)
    FROM unnest(slugs) WITH ORDINALITY AS wanted (slug, place));
END $$;
