CREATE TABLE "page_links" (
    "address" TEXT NOT NULL,
    "version_id" UUID NOT NULL
);

-- The stored versions get their links here, by patterns. New ones get theirs from the Markdown parser as they are saved.

-- The addresses that a body links to, as they are written. Code, comments, images and unused definitions are passed over.
CREATE FUNCTION written_links(body text) RETURNS SETOF text LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
  prose text := E'\n\n' || regexp_replace(body, '\r\n?', E'\n', 'g');
  definition constant text := '\n[ >]*\[([^\]\n]+)\]:\s*<?([^\s>]+)';
  uses text;
BEGIN
  IF strpos(prose, '`') > 0 THEN
    prose := regexp_replace(prose, '````.*?````', '', 'g');
    prose := regexp_replace(prose, '```.*?```', '', 'g');
    prose := regexp_replace(prose, '``[^\n]*?``', '', 'g');
    prose := regexp_replace(prose, '`[^`\n]*`', '', 'g');
  END IF;
  IF strpos(prose, '~~~') > 0 THEN prose := regexp_replace(prose, '~~~.*?~~~', '', 'g'); END IF;
  IF strpos(prose, '<!--') > 0 THEN prose := regexp_replace(prose, '<!--.*?-->', '', 'g'); END IF;
  -- An indented block is code, unless it continues a list or another indented block.
  IF strpos(prose, E'\n\n    ') > 0 OR strpos(prose, E'\n\n\t') > 0 THEN
    prose := regexp_replace(prose, '(\n(?![-*+]\s|\d+[.)]\s)[^\s][^\n]*|^)\n(?:\n+(?:    |\t)[^\n]*)+', '\1', 'g');
  END IF;
  IF strpos(prose, '![') > 0 THEN prose := regexp_replace(prose, '!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])', '', 'g'); END IF;

  IF strpos(prose, ']:') > 0 THEN
    uses := regexp_replace(prose, definition, '', 'g');
    RETURN QUERY SELECT hit[2] FROM regexp_matches(prose, definition, 'g') hit
      WHERE strpos(lower(uses), '[' || lower(hit[1]) || ']') > 0;
    prose := uses;
  END IF;
  RETURN QUERY SELECT hit[1] FROM regexp_matches(prose, '\]\(\s*<?([^\s)>]+)', 'g') hit
    UNION SELECT hit[1] FROM regexp_matches(prose, '\shref\s*=\s*["'']?([^\s"''>]+)', 'gi') hit
    UNION SELECT rtrim(hit[1], '.,;:!?*_') FROM regexp_matches(prose, '[^="''](https?://[^\s<>"'')\]]+)', 'gi') hit;
END $$;

CREATE FUNCTION percent_decoded(encoded text) RETURNS text LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  RETURN (
    SELECT convert_from(string_agg(
      CASE WHEN length(piece[1]) = 3 THEN decode(substr(piece[1], 2), 'hex') ELSE convert_to(piece[1], 'UTF8') END, '' ORDER BY place), 'UTF8')
    FROM regexp_matches(encoded, '%[0-9a-fA-F]{2}|.', 'g') WITH ORDINALITY AS pieces(piece, place));
EXCEPTION WHEN data_exception THEN
  RETURN NULL;
END $$;

-- An address in the form that `page_links` keeps, given the address of the page that it is written on.
CREATE FUNCTION resolved_link(written text, page text) RETURNS text LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
  path text := split_part(split_part(written, '#', 1), '?', 1);
  host text := substring(lower(path) FROM '^(?:https?:)?(//[^/]*)');
  segments text[] := '{}';
  segment text;
BEGIN
  IF host IS NOT NULL THEN path := regexp_replace(path, '^[^/]*//[^/]*', '');
  ELSIF path = '' OR path ~ '^[a-zA-Z][a-zA-Z0-9+.-]*:' THEN RETURN NULL;
  ELSIF left(path, 1) <> '/' THEN path := page || '/../' || path;
  END IF;
  FOREACH segment IN ARRAY string_to_array(path, '/') LOOP
    IF segment = '..' THEN segments := segments[1:cardinality(segments) - 1];
    ELSIF segment NOT IN ('', '.') THEN segments := segments || segment;
    END IF;
  END LOOP;
  path := '/' || array_to_string(segments, '/');
  IF strpos(path, '%') > 0 THEN path := percent_decoded(path); END IF;
  RETURN coalesce(host, '') || normalize(path, NFC);
END $$;

INSERT INTO "page_links" (address, version_id)
SELECT DISTINCT link.address, v.id
FROM "version_locales" l JOIN "versions" v ON v.id = l.version_id JOIN "documents" d ON d.id = v.document_id
JOIN "collections" c ON c.id = d.collection_id JOIN "workspaces" w ON w.id = d.workspace_id,
  concat_ws('/', '/site', w.slug, c.path, v.path) page, written_links(l.body) written, resolved_link(written, page) link(address)
WHERE l.body ~* '\]\(|\]:|href|://' AND link.address <> page AND octet_length(link.address) <= 2400
  AND (link.address ~ ('^(//[^/]*)?/site/' || w.slug || '/[^/]+/.')
    OR EXISTS (SELECT FROM "collections" WHERE workspace_id = w.id AND strpos(link.address, '/' || path || '/') > 0));

DROP FUNCTION written_links, resolved_link, percent_decoded;

ALTER TABLE "page_links" ADD CONSTRAINT "page_links_pkey" PRIMARY KEY ("address", "version_id"),
  ADD CONSTRAINT "page_links_version_id_fkey" FOREIGN KEY ("version_id") REFERENCES "versions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
CREATE INDEX "page_links_version_id_idx" ON "page_links"("version_id");
