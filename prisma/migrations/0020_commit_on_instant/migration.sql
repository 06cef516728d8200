-- Both functions take the leases that a transaction writes under, as an array of {workspace_id, holder, token}, and raise
-- PT002 if one of them is no longer held.

-- Returns once the clock has reached the instant. A lost lease ends the wait, so that a pause frees the pages' locks.
CREATE FUNCTION wait_for_instant(instant timestamp, held jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  seconds float8;
BEGIN
  LOOP
    seconds := extract(epoch FROM instant - utc_now());
    EXIT WHEN seconds <= 0;
    -- A sleep overshoots by up to a millisecond, so the last two are spent watching the clock.
    CONTINUE WHEN seconds <= 0.002;
    IF jsonb_array_length(held) > (SELECT count(*) FROM leases
      JOIN jsonb_to_recordset(held) AS ours(workspace_id uuid, holder uuid, token int) USING (workspace_id, holder, token))
    THEN
      RAISE EXCEPTION USING ERRCODE = 'PT002', MESSAGE = 'A lease was lost';
    END IF;
    PERFORM pg_sleep(least(extract(epoch FROM instant - utc_now()) - 0.002, 0.1));
  END LOOP;
END $$;

-- Waits for the instant, if there is one, and releases the leases. Gives the time, for the caller to commit at once.
CREATE FUNCTION release_leases_at(instant timestamp, held jsonb) RETURNS timestamp LANGUAGE plpgsql AS $$
DECLARE
  released int;
BEGIN
  IF instant IS NOT NULL THEN
    PERFORM wait_for_instant(instant, held);
  END IF;
  UPDATE leases SET expires_at = utc_now(), token = leases.token + 1
  FROM jsonb_to_recordset(held) AS ours(workspace_id uuid, holder uuid, token int)
  WHERE (leases.workspace_id, leases.holder, leases.token) = (ours.workspace_id, ours.holder, ours.token);
  GET DIAGNOSTICS released = ROW_COUNT;
  IF released < jsonb_array_length(held) THEN
    RAISE EXCEPTION USING ERRCODE = 'PT002', MESSAGE = 'A lease was lost';
  END IF;
  RETURN greatest(instant, utc_now());
END $$;
