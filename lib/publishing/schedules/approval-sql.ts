import type { Context } from '@/lib/identity/access/context'
import { fragment, sql, type Sql } from '@/lib/platform/db/sql'

/** Who asked for a schedule's version, or for its takedown. Who asked for its time is `authorized_by`. */
export const textRequester = fragment((s) => sql`coalesce(${s}.text_requested_by, ${s}.scheduled_by)`)

/** Whether a known person has asked for this version on a schedule already, so that arming it again asks for no new text. */
export const isRequestedText = fragment(
  (s, versionId: Sql, requester: Sql) =>
    sql`(${s}.version_id IS NOT DISTINCT FROM ${versionId} AND ${requester}->>'userId' IS NOT NULL)`,
)

/**
 * The one person who cannot take the next step in approving a request. The text comes first, and its requester
 * never accepts it. Then comes the time, with the same rule. A token or a pipeline counts as its owner.
 */
export const barredUserId = fragment(
  (s) => sql`(CASE WHEN ${s}.text_accepted_by IS NULL THEN ${textRequester(s)} ELSE ${s}.authorized_by END->>'userId')`,
)

/** The user ids of the people behind a schedule. */
export const ownerIdsOf = fragment(
  (s) => sql`array_remove(
    ARRAY[${s}.scheduled_by->>'userId', ${s}.authorized_by->>'userId', ${s}.text_requested_by->>'userId'], NULL)`,
)

/** Whether a release has an item in a collection that wants a second approver. */
export const releaseWantsApproval = fragment(
  (r) => sql`(release_collections(${r}.id) && ARRAY(SELECT id FROM collections WHERE require_second_approver))`,
)

/**
 * Whether a schedule needs a second person: its collection wants one, or that of another item in its release does.
 * Anyone may approve a request once the rule is off.
 */
export const wantsApproval = fragment(
  (s) => sql`(${s}.collection_id IN (SELECT id FROM collections WHERE require_second_approver)
    OR ${s}.release_id IS NOT NULL AND ${s}.release_id = ANY(ARRAY(
      SELECT id FROM releases pending WHERE deployment_id IS NULL AND ${releaseWantsApproval('pending')})))`,
)

/** Whether a schedule waits for the approval of someone other than the actor. */
export const isOwnRequest = fragment(
  (s, { actor }: Context) =>
    sql`(${s}.state = 'needs_approval' AND ${barredUserId(s)} IS NOT DISTINCT FROM ${actor.userId} AND ${wantsApproval(s)})`,
)

/** Whether the actor asked for a request's time, so that their approval would leave the time waiting. */
export const isOwnTime = fragment(
  (s, { actor }: Context) =>
    sql`(${s}.authorized_by->>'userId' IS NOT DISTINCT FROM ${actor.userId} AND ${wantsApproval(s)})`,
)

/** How far a request has come, as an `Approval` without `accepts`. Null for a schedule that is no request. */
export const requestJson = fragment(
  (s) => sql`CASE WHEN ${s}.state = 'needs_approval' THEN jsonb_build_object(
    'textRequestedBy', ${textRequester(s)} - 'userId', 'textAcceptedBy', ${s}.text_accepted_by - 'userId',
    'timeRequestedBy', ${s}.authorized_by - 'userId',
    'oneRequester', ${textRequester(s)}->>'userId' IS NOT DISTINCT FROM ${s}.authorized_by->>'userId') END`,
)

/** A request as an `Approval` for the actor. Null for a schedule that is no request. */
export const approvalJson = fragment(
  (s, ctx: Context) => sql`CASE WHEN ${s}.state = 'needs_approval' THEN ${requestJson(s)} || jsonb_build_object(
    'accepts', CASE WHEN ${isOwnRequest(s, ctx)} THEN 'nothing' WHEN ${isOwnTime(s, ctx)} THEN 'text'
      WHEN ${s}.text_accepted_by IS NULL THEN 'both' ELSE 'time' END) END`,
)
