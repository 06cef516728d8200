// Generated from the OpenAPI document. To update it: npm run generate

export type WebhookEvent =
  | 'document.created'
  | 'document.updated'
  | 'document.status_changed'
  | 'document.published'
  | 'document.unpublished'
  | 'document.deleted'
  | 'image.uploaded'
  | 'share_link.created'
  | 'share_link.revoked'
  | 'schedule.created'
  | 'schedule.rescheduled'
  | 'schedule.confirmed'
  | 'schedule.suspended'
  | 'schedule.cancelled'
  | 'release.created'
  | 'release.updated'
  | 'release.deleted'
  | 'release.item_added'
  | 'release.item_removed'
  | 'release.scheduled'
  | 'release.confirmed'
  | 'release.suspended'
  | 'release.cancelled'
  | 'release.live'
  | 'deployment.live'
  | 'deployment.failed'
  | 'deployment.retried'
  | 'deliverable.created'
  | 'deliverable.updated'
  | 'deliverable.deleted'
  | 'feed.created'
  | 'feed.revoked'
  | 'workspace.created'
  | 'workspace.updated'
  | 'workspace.paused'
  | 'workspace.resumed'
  | 'collection.created'
  | 'collection.updated'
  | 'collection.deleted'
  | 'member.added'
  | 'member.role_changed'
  | 'member.removed'
  | 'invitation.created'
  | 'invitation.revoked'
  | 'invitation.accepted'
  | 'role.created'
  | 'role.updated'
  | 'role.deleted'
  | 'user.renamed'
  | 'user.password_changed'
  | 'user.reset_link_created'
  | 'user.password_reset'
  | 'user.sso_linked'
  | 'user.site_admin_granted'
  | 'user.site_admin_revoked'
  | 'user.deleted'
  | 'token.created'
  | 'token.revoked'
  | 'ci_trust.created'
  | 'ci_trust.revoked'
  | 'webhook.created'
  | 'webhook.updated'
  | 'webhook.enabled'
  | 'webhook.disabled'
  | 'webhook.secret_rotated'
  | 'webhook.replayed'
  | 'webhook.deleted'

export interface DocumentSummary {
  id: string
  /** The collection's path */
  collection: string
  set: string | null
  /** The current version, which status, path, title and sourceId describe */
  versionId: string
  versionNumber: number
  status: 'draft' | 'in_review' | 'approved' | 'published' | 'archived'
  path: string
  title: string
  sourceId: string | null
  createdAt: string
  editedAt: string
  editedBy: Actor
  liveVersionId: string | null
  livePath: string | null
  publishedAt: string | null
  /** When the live page last changed */
  updatedAt: string | null
  /** The pending publication. Null also for a caller who may not publish here */
  schedule: {
    state: 'armed' | 'needs_reconfirm' | 'needs_approval'
    overdue: boolean
    paused: boolean
    waitsForBuild: boolean
    publishAt: string
  } | null
  /** The pending takedown, likewise */
  takedown: {
    state: 'armed' | 'needs_reconfirm' | 'needs_approval'
    overdue: boolean
    paused: boolean
    waitsForBuild: boolean
    unpublishAt: string
  } | null
  /** The releases that the page is in, in order of time. Empty for a caller who may only read here */
  releases: {
    id: string
    name: string
    action: 'publish' | 'unpublish'
    state: 'planning' | 'armed' | 'needs_reconfirm' | 'needs_approval' | 'live'
    /** Null while it has no date, and for a caller who may not publish here */
    publishAt: string | null
  }[]
}
export interface Actor {
  type: 'user' | 'token' | 'ci' | 'system'
  id: string
  name: string
  /** Which run of a pipeline it was. Its id and name are those of the CI trust */
  ci?: {
    repository: string
    ref: string | null
    run: string | null
  }
}
export interface Failure {
  error: {
    code:
      | 'UNAUTHENTICATED'
      | 'FORBIDDEN'
      | 'NOT_FOUND'
      | 'STALE_VERSION'
      | 'INVALID_TRANSITION'
      | 'CONFLICT'
      | 'TOO_LARGE'
      | 'VALIDATION'
      | 'TIME_IN_PAST'
      | 'TIME_NONEXISTENT'
      | 'TIME_AMBIGUOUS'
      | 'RATE_LIMITED'
      | 'INTERNAL'
      | 'UNAVAILABLE'
    /** Names the cause and the remedy, and can be shown as it is */
    message: string
    /** The input that is wrong, such as locales.en.title, if it is one input */
    field?: string
    /** For CONFLICT: what an earlier call with the same idempotencyKey saved */
    saved?: {
      documentId: string
      versionId: string
      versionNumber: number
    }
    /** For CONFLICT, when a merge is refused: the passages that both sides changed */
    conflicts?: Overlap[]
    /** For INVALID_TRANSITION: the release is ready, but that time would change the base of one of its pages */
    outOfTurn?: boolean
    /** For TIME_AMBIGUOUS: the two instants, earlier first */
    candidates?: string[]
    /** For NOT_FOUND, when the address is right and only this is absent */
    missing?: 'schedule'
    /** For VALIDATION: the option without which an import cannot read this calendar */
    asks?: 'dateOrder' | 'columns'
  }
}
export interface Overlap {
  field: 'path' | 'byline' | 'leadImage' | 'locale' | 'title' | 'summary' | 'body' | 'fields'
  locale: string | null
  /** For fields: the keys that lead to the value */
  key: string[]
  /** How the sides, and a choice’s own text, are written. In json, an empty text leaves the value out */
  format: 'text' | 'json'
  /** Where it starts in the merged text, in UTF-16 units, while each overlap has our side */
  offset: number
  /** The words that lead up to it */
  before: string
  after: string
  /** The passage as both sides found it */
  base: string
  /** As the version that is being merged has it */
  ours: string
  /** As the change that is being brought in has it */
  theirs: string
}
export interface Document {
  id: string
  /** The collection's path */
  collection: string
  set: string | null
  /** The current version, which status, path, title and sourceId describe */
  versionId: string
  versionNumber: number
  status: 'draft' | 'in_review' | 'approved' | 'published' | 'archived'
  path: string
  title: string
  sourceId: string | null
  createdAt: string
  editedAt: string
  editedBy: Actor
  liveVersionId: string | null
  livePath: string | null
  publishedAt: string | null
  /** When the live page last changed */
  updatedAt: string | null
  /** The pending publication. Null also for a caller who may not publish here */
  schedule: {
    state: 'armed' | 'needs_reconfirm' | 'needs_approval'
    overdue: boolean
    paused: boolean
    waitsForBuild: boolean
    publishAt: string
  } | null
  /** The pending takedown, likewise */
  takedown: {
    state: 'armed' | 'needs_reconfirm' | 'needs_approval'
    overdue: boolean
    paused: boolean
    waitsForBuild: boolean
    unpublishAt: string
  } | null
  /** The releases that the page is in, in order of time. Empty for a caller who may only read here */
  releases: {
    id: string
    name: string
    action: 'publish' | 'unpublish'
    state: 'planning' | 'armed' | 'needs_reconfirm' | 'needs_approval' | 'live'
    /** Null while it has no date, and for a caller who may not publish here */
    publishAt: string | null
  }[]
  /** For a page that is off the site, the date that it returns with */
  formerPublishedAt: string | null
  /** The title that readers see */
  liveTitle: string | null
  /** Whether a publication is pending, which someone who may edit but not publish is told too */
  scheduled: boolean
  /** Whether that publication is armed or waits for a person, for the same callers. Null if there is none */
  scheduledState: ('armed' | 'needs_reconfirm' | 'needs_approval') | null
  /** The version that will go out whatever is saved. If it is null, a save suspends the publication */
  keptVersionNumber: number | null
  /** Whether saving the draft would suspend a publication or a release */
  saveSuspends: boolean
  /** Whether moving the draft back in review would cancel a schedule */
  moveBackCancels: boolean
  /** A correction or an undo that waits for its approval or its build. Null also for a caller who may not publish here */
  waitingCorrection: {
    state: 'armed' | 'needs_reconfirm' | 'needs_approval'
    versionId: string | null
  } | null
  /** A change to the live page that the draft may lack, such as a correction, an undo or a release */
  correction: {
    fromVersionId: string
    toVersionId: string
  } | null
  /** What readers would not get of the current version */
  omissions: Omission[]
  byline: string | null
  leadImage: string | null
  locales: {
    [k: string]: LocaleContent
  }
}
export interface Omission {
  locale: string
  kind: 'unclosed_comment' | 'script' | 'style' | 'tag' | 'address' | 'attribute' | 'definition' | 'comment'
  /** Names what is removed, for a person */
  message: string
}
export interface LocaleContent {
  title: string
  summary: string | null
  /** Markdown */
  body: string
  fields: {
    [k: string]: unknown
  }
}
export interface VersionSummary {
  id: string
  number: number
  status: 'draft' | 'in_review' | 'approved' | 'published' | 'archived'
  path: string
  title: string
  sourceId: string | null
  /** For a correction made beside a newer draft, the version that it corrects */
  correctsId: string | null
  /** The version that it was edited from */
  parentId: string | null
  /** The stop on the page's timeline that it was saved for. Only a draft became current as it was saved */
  purpose: 'draft' | 'correction' | 'schedule' | 'release'
  createdBy: Actor
  createdAt: string
  /** Null if it has never been live */
  wentLiveAt: string | null
}
export interface Version {
  id: string
  number: number
  status: 'draft' | 'in_review' | 'approved' | 'published' | 'archived'
  path: string
  title: string
  sourceId: string | null
  /** For a correction made beside a newer draft, the version that it corrects */
  correctsId: string | null
  /** The version that it was edited from */
  parentId: string | null
  /** The stop on the page's timeline that it was saved for. Only a draft became current as it was saved */
  purpose: 'draft' | 'correction' | 'schedule' | 'release'
  createdBy: Actor
  createdAt: string
  /** Null if it has never been live */
  wentLiveAt: string | null
  byline: string | null
  leadImage: string | null
  locales: {
    [k: string]: LocaleContent
  }
}
export interface TimelineStop {
  /** Tells it from the page’s other stops */
  id: string
  role: 'live' | 'schedule' | 'release' | 'draft'
  action: 'publish' | 'unpublish'
  /** Null for a takedown */
  versionId: string | null
  versionNumber: number | null
  status: ('draft' | 'in_review' | 'approved' | 'published' | 'archived') | null
  title: string | null
  /** For the role schedule: which of the page’s own it is */
  kind: ('publish' | 'unpublish' | 'correct') | null
  releaseId: string | null
  releaseName: string | null
  /** Of the schedule, or of its whole release */
  state: ('planning' | 'armed' | 'needs_reconfirm' | 'needs_approval' | 'live') | null
  /** This and the next two are false if the caller may not publish here */
  overdue: boolean
  paused: boolean
  waitsForBuild: boolean
  /** When it goes out, or went live. Null if it has no date, and for a pending one if the caller may not publish here */
  publishAt: string | null
  /** Its version is the draft, or was until the edit that suspended it */
  pinsDraft: boolean
  /** The last version to be up before it */
  previousVersionId: string | null
  /** Whether readers still have that version then */
  previousIsLive: boolean
  /** The version that its text takes account of */
  baseVersionId: string | null
  /** Those two differ, so it may erase a change or carry out text that is not out */
  baseChanged: boolean
  /** The change before it waits for a person, and it is suspended if that does not go first */
  earlierHeld: boolean
}
export interface Schedule {
  documentId: string
  /** correct is a correction or an undo that waits for its approval or its build */
  kind: 'publish' | 'unpublish' | 'correct'
  /** Whether it takes the page down */
  removes: boolean
  /** A takedown with nothing to remove: the page is not live, nor armed to go live before it */
  idle: boolean
  /** The version that was authorized. If it removes, the live one, or else the one that is to go live */
  versionId: string
  versionNumber: number
  /** Newer versions leave it as it is */
  kept: boolean
  state: 'armed' | 'needs_reconfirm' | 'needs_approval'
  /** It needs approval, and the caller, who asked for what is next, cannot give that */
  ownRequest: boolean
  /** While it needs approval: who asked for what, and what is accepted */
  approval: Approval | null
  /** Armed, but it does not go out while the workspace is paused */
  paused: boolean
  /** Armed, past its instant, and not paused */
  overdue: boolean
  /** Overdue only because it was asked for a moment ago, or its site is being built */
  waitsForBuild: boolean
  /** Its instant, whatever its kind */
  publishAt: string
  /** The same, for a takedown */
  unpublishAt: string | null
  /** The zone that the time was entered in */
  timeZone: string
  backdated: boolean
  /** For a page that is off the site, the date that it had */
  formerPublishedAt: string | null
  /** The page takes the date of this publication in place of that */
  redate: boolean
  /** It names no time, and goes out as soon as it is approved and built */
  atOnce: boolean
  scheduledBy: Actor
  lastAuthorizedBy: Actor2
  attempts: number
  lastError: string | null
  /** When a failed publication is tried again */
  retryAt: string | null
  /** The deployment whose attempt failed, or the undo that it is part of */
  deploymentId: string | null
  /** The deployment that it helps to undo */
  revertsId: string | null
  suspension: {
    reason: string
    by: Actor
    at: string
  } | null
  /** Everyone who has saved a version since the one that is to be published */
  editedBy: Actor[]
  liveVersionId: string | null
  /** The last version to be up before this one, on the page's timeline. Null for a takedown */
  previousVersionId: string | null
  /** Whether readers still have that version when this one goes out */
  previousIsLive: boolean
  /** The version that title describes was not written over that one */
  baseChanged: boolean
  /** If the base has changed, as by a correction, the version that the text was written over */
  correctedFromId: string | null
  /** The same for the other version that could be armed: the scheduled one by keep, or the current one by replace */
  otherCorrectedFromId: string | null
  /** What a confirmation would arm. status describes this version */
  currentVersionId: string
  status: 'draft' | 'in_review' | 'approved' | 'published' | 'archived'
  /** Of versionId. While it is suspended, of the version that a confirmation would arm */
  title: string
  /** Likewise */
  path: string
  /** The title of versionId, in any state */
  versionTitle: string
  collection: string
  collectionName: string
  /** Whether a new time or version would need approval */
  requireSecondApprover: boolean
  /** Why the current version could not be armed, if it could not */
  blocker: string | null
  /** The same for the version that was scheduled */
  keepBlocker: string | null
  /** What the caller can do to it. An action that makes no sense in its state is left out */
  actions: {
    confirm?: ScheduleAction
    keep?: ScheduleAction1
    replace?: ScheduleAction2
    approve?: ScheduleAction3
    retry?: ScheduleAction3
    reschedule: ScheduleAction3
    cancel: ScheduleAction3
  }
  /** Changes with its time, its state, its version and each authorization */
  fingerprint: string
  /** What readers will not get of the version that title describes */
  omissions: Omission[]
}
export interface Approval {
  textRequestedBy: Actor1
  /** Null while the text waits. The time is accepted with it, or after it */
  textAcceptedBy: Actor | null
  timeRequestedBy: Actor
  /** One person asked for both. A token or a pipeline counts as its owner */
  oneRequester: boolean
  /** What an approval by the caller would accept. After text, the time still waits for someone else */
  accepts: 'both' | 'text' | 'time' | 'nothing'
}
/** Who asked for this version, or for the takedown */
export interface Actor1 {
  type: 'user' | 'token' | 'ci' | 'system'
  id: string
  name: string
  /** Which run of a pipeline it was. Its id and name are those of the CI trust */
  ci?: {
    repository: string
    ref: string | null
    run: string | null
  }
}
/** While it needs approval, whoever asked for its time */
export interface Actor2 {
  type: 'user' | 'token' | 'ci' | 'system'
  id: string
  name: string
  /** Which run of a pipeline it was. Its id and name are those of the CI trust */
  ci?: {
    repository: string
    ref: string | null
    run: string | null
  }
}
/** Arms it again while it is suspended */
export interface ScheduleAction {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
  /** Why it must be done to this schedule alone, and not in a selection */
  notInSelection?: string
}
/** Arms it again on the version that was scheduled, and not on the newer one */
export interface ScheduleAction1 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
  /** Why it must be done to this schedule alone, and not in a selection */
  notInSelection?: string
}
/** Confirms the current version in place of a kept one */
export interface ScheduleAction2 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
  /** Why it must be done to this schedule alone, and not in a selection */
  notInSelection?: string
}
export interface ScheduleAction3 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
  /** Why it must be done to this schedule alone, and not in a selection */
  notInSelection?: string
}
export interface BulkResult {
  dryRun: boolean
  publishAt: string
  /** The release that was made, or that an earlier call made of the same pages */
  releaseId: string | null
  /** The state of that release */
  releaseState: ('planning' | 'armed' | 'needs_reconfirm' | 'needs_approval' | 'live') | null
  /** In a preview with release: why the call would be refused, and so schedule none of its pages */
  refusal: string | null
  scheduled: number
  skipped: number
  /** How many of the scheduled pages go out only once a second person approves */
  needsApproval: number
  /** How many of them keep an earlier date, unless redate is given */
  returning: number
  warnings: string[]
  /** Stands for the versions that are scheduled, and any schedules that they replace */
  fingerprint: string
  items: BulkItem[]
}
export interface BulkItem {
  documentId: string
  /** The current version. Null, like title and path, for a document that the caller cannot see */
  versionId: string | null
  title: string | null
  path: string | null
  outcome: 'scheduled' | 'skipped'
  reason?: string
  needsApproval?: true
  /** It is off the site, and keeps its earlier date unless redate is given */
  returns?: true
  /** What readers will not get of a page that is scheduled */
  omissions?: Omission[]
}
export interface Release {
  id: string
  name: string
  /** Null also for a caller who may publish none of it */
  note: string | null
  state: 'planning' | 'armed' | 'needs_reconfirm' | 'needs_approval' | 'live'
  /** Null while it has no date, and for a caller who may publish none of it */
  publishAt: string | null
  /** The zone that the time was entered in */
  timeZone: string | null
  /** It names no time, and goes out as soon as it is approved and built */
  atOnce: boolean
  /** Past this, it needs re-confirmation in place of going out late */
  notAfter: string | null
  /** Armed, past its instant, and not paused */
  overdue: boolean
  paused: boolean
  /** Overdue only because it was asked for a moment ago, or its site is being built */
  waitsForBuild: boolean
  /** The items that the caller may edit or publish */
  itemCount: number
  /** How many of those take a page down */
  removals: number
  /** It also has items that the caller may not see */
  hasMore: boolean
  /** Changes with its items, their versions and bases, its time and each authorization */
  fingerprint: string
  /** The deployment that it went out in, or whose attempt failed */
  deploymentId: string | null
  liveAt: string | null
  /** Its deployment has been undone */
  undone: boolean
  createdBy: Actor
  createdAt: string
  scheduledBy: Actor | null
  /** While it needs approval, whoever asked for its time */
  lastAuthorizedBy: Actor | null
  /** The latest reason that it needs re-confirmation */
  suspension: {
    reason: string
    by: Actor
    at: string
    /** The page that stopped it. Null if none did, or the caller may not see it */
    documentId: string | null
    title: string | null
  } | null
  attempts: number
  lastError: string | null
  /** When a failed release is tried again */
  retryAt: string | null
  /** Whether a new time or version would need approval */
  requireSecondApprover: boolean
  /** While it needs approval, what an approval by the caller would accept. After text, it still waits */
  accepts: ('both' | 'text' | 'time' | 'nothing') | null
  /** What the caller can do to it. An action that makes no sense in its state is left out */
  actions: {
    edit?: ReleaseAction
    schedule?: ReleaseAction1
    scheduleAnyway?: ReleaseAction2
    publish?: ReleaseAction3
    confirm?: ReleaseAction4
    approve?: ReleaseAction5
    retry?: ReleaseAction6
    split?: ReleaseAction7
    cancel?: ReleaseAction8
  }
  /** It has items, and none of them has a problem that blocks it */
  ready: boolean
  readiness: Readiness
}
/** Renames or deletes it, or changes its items */
export interface ReleaseAction {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
/** Gives it a time, or another one */
export interface ReleaseAction1 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
/** While a page has a changed base: gives it a time all the same, with evenIfBaseChanged */
export interface ReleaseAction2 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
/** Sends it out now, or as soon as it is approved and built */
export interface ReleaseAction3 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
/** Arms it again while it is suspended */
export interface ReleaseAction4 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
export interface ReleaseAction5 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
/** Tries it again at once while it is overdue */
export interface ReleaseAction6 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
/** Moves what is not ready to a new release */
export interface ReleaseAction7 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
/** Takes its date away, and keeps its items */
export interface ReleaseAction8 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
/** Of the items that the caller may see */
export interface Readiness {
  /** How many items have a problem that keeps the release from being armed */
  blocked: number
  /** How many items have a changed base. Confirming may go over that problem alone */
  baseChanged: number
  /** How many items have any other such problem */
  unconfirmable: number
  /** How many items are below their collection’s review rule */
  unreviewed: number
  /** How many items a split would move: the blocked, the edited and those that failed */
  notReady: number
  /** How many items have a problem that only warns, whether or not they have others */
  warned: number
}
export interface ReleaseItem {
  documentId: string
  /** Null for a page */
  branch: string | null
  action: 'publish' | 'unpublish'
  /** The version that is pinned. Null for a takedown */
  versionId: string | null
  /** The version that confirming would arm: the same, or the edit of the draft that suspended the release */
  offeredVersionId: string | null
  /** Of offeredVersionId, as are status, title and path */
  versionNumber: number | null
  status: ('draft' | 'in_review' | 'approved' | 'published' | 'archived') | null
  title: string
  path: string
  collection: string
  collectionName: string
  /** What readers would see happen to the page */
  change: 'added' | 'updated' | 'removed' | 'none'
  /** What readers have just before it. Null if they have nothing */
  previousVersionId: string | null
  /** The draft. Null once the release has gone out */
  currentVersionId: string | null
  /** Whether a split would keep it */
  ready: boolean
  /** Why this item has suspended the release, if it has */
  suspension: string | null
  /** Why this item held the release back, if it did */
  lastError: string | null
  problems: Problem[]
}
export interface Problem {
  code:
    | 'archived'
    | 'review'
    | 'path_clash'
    | 'correction_waits'
    | 'base_changed'
    | 'newer_draft'
    | 'earlier_held'
    | 'no_change'
    | 'not_live'
    | 'broken_link'
    | 'still_linked'
  /** Whether it keeps the release from being armed. The others only warn */
  blocks: boolean
  message: string
}
export interface AddedItems {
  added: number
  skipped: number
  /** Why the first 500 of those were skipped */
  reasons: {
    documentId: string
    title: string | null
    reason: string
  }[]
}
export interface Split {
  release: Release
  /** A new release with no date. Null if all was ready */
  remainder: Release | null
}
export interface Review {
  dryRun: boolean
  changed: number
  items: {
    documentId: string
    /** As it was before this call */
    schedule: Schedule | null
    /** Why it is skipped. Null if it changes */
    reason: string | null
    /** Its instant has passed, so confirming it carries it out with the next sweep */
    publishesNow: boolean
  }[]
}
export interface Deployment {
  id: string
  status: 'queued' | 'building' | 'waiting' | 'live' | 'failed' | 'superseded'
  badge: 'Pages' | 'Removal'
  initiator: Actor
  /** The release that it carries, if the caller may edit or publish any of that */
  release: {
    id: string
    name: string
  } | null
  /** Counts, like titles, only the pages that the caller may see */
  pageCount: number
  /** How many of them come down */
  removals: number
  /** The first few pages' titles, of those that go live unless all come down */
  titles: string[]
  /** The same, of those that come down */
  removedTitles: string[]
  plannedAt: string
  liveAt: string | null
  /** Counted from the planned time, or from when it was armed if that came later */
  lateMs: number | null
  attempts: number
  /** When it is next tried. Null if it has not failed, is paused, or its pages have all been withdrawn since */
  retryAt: string | null
  /** Why its failed attempt is not followed by another */
  whyNotRetried: string | null
  commit: string | null
  error: string | null
  /** On a built site: why it was late or superseded, or what was left out */
  note: string | null
  /** The deployment that it undoes */
  revertsId: string | null
  /** The latest deployment that has undone it, or is about to */
  revertedById: string | null
  /** It is an undo that waits for a second person */
  needsApproval: boolean
  /** It is an undo that a restored backup held, and that someone must confirm */
  needsReconfirm: boolean
  /** It needs approval, and the caller cannot give that */
  ownRequest: boolean
  /** Its pages are not tried again, because the workspace is paused */
  paused: boolean
  /** On a built site: what has happened so far, in order */
  steps: {
    name: 'started' | 'committed' | 'built' | 'decided' | 'switched' | 'merged' | 'failed' | 'superseded'
    at: string
  }[]
  /** What the caller can do to it. An action that makes no sense in its state is left out */
  actions: {
    revert?: DeploymentAction
    retry?: DeploymentAction1
    approve?: DeploymentAction2
    cancel?: DeploymentAction3
  }
}
/** Undoes it once it is live */
export interface DeploymentAction {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
/** Tries it again once it has failed */
export interface DeploymentAction1 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
/** Approves or confirms an undo that waits for a person */
export interface DeploymentAction2 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
/** Withdraws or turns down an undo that waits for a person */
export interface DeploymentAction3 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
export interface DeploymentPage {
  documentId: string
  /** Whether the document has been deleted since */
  deleted: boolean
  collection: string
  title: string
  path: string
  change: 'added' | 'updated' | 'removed' | 'pending' | 'pending_removal'
  /** Why a pending page did not go out */
  error: string | null
}
export interface Revert {
  id: string
  status: 'queued' | 'building' | 'waiting' | 'live' | 'failed' | 'superseded'
  badge: 'Pages' | 'Removal'
  initiator: Actor
  /** The release that it carries, if the caller may edit or publish any of that */
  release: {
    id: string
    name: string
  } | null
  /** Counts, like titles, only the pages that the caller may see */
  pageCount: number
  /** How many of those come down */
  removals: number
  /** The first few pages' titles, of those that go live unless all come down */
  titles: string[]
  /** The same, of those that come down */
  removedTitles: string[]
  plannedAt: string
  liveAt: string | null
  /** Counted from the planned time, or from when it was armed if that came later */
  lateMs: number | null
  attempts: number
  /** When it is next tried. Null if it has not failed, is paused, or its pages have all been withdrawn since */
  retryAt: string | null
  /** Why its failed attempt is not followed by another */
  whyNotRetried: string | null
  commit: string | null
  error: string | null
  /** On a built site: why it was late or superseded, or what was left out */
  note: string | null
  /** The deployment that it undoes */
  revertsId: string | null
  /** The latest deployment that has undone it, or is about to */
  revertedById: string | null
  /** It is an undo that waits for a second person */
  needsApproval: boolean
  /** It is an undo that a restored backup held, and that someone must confirm */
  needsReconfirm: boolean
  /** It needs approval, and the caller cannot give that */
  ownRequest: boolean
  /** Its pages are not tried again, because the workspace is paused */
  paused: boolean
  /** On a built site: what has happened so far, in order */
  steps: {
    name: 'started' | 'committed' | 'built' | 'decided' | 'switched' | 'merged' | 'failed' | 'superseded'
    at: string
  }[]
  /** What the caller can do to it. An action that makes no sense in its state is left out */
  actions: {
    revert?: DeploymentAction4
    retry?: DeploymentAction5
    approve?: DeploymentAction6
    cancel?: DeploymentAction7
  }
  /** If true, the deployment is the one to undo. Otherwise it is the new one */
  dryRun: boolean
  reverted: number
  skipped: number
  /** What must happen before the pages go back */
  waitsFor: ('approval' | 'build') | null
  /** Stands for the pages that go back */
  fingerprint: string
  items: RevertItem[]
}
/** Undoes it once it is live */
export interface DeploymentAction4 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
/** Tries it again once it has failed */
export interface DeploymentAction5 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
/** Approves or confirms an undo that waits for a person */
export interface DeploymentAction6 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
/** Withdraws or turns down an undo that waits for a person */
export interface DeploymentAction7 {
  /** Why it would be refused now. Left out if it may be done */
  unavailable?: string
}
export interface RevertItem {
  documentId: string
  title: string
  path: string
  outcome: 'restored' | 'removed' | 'skipped'
  /** Why it is left alone */
  reason?: string
  /** What was live before the deployment. Null if the page was not */
  versionId: string | null
  /** What the deployment put live. Null if it took the page down */
  replacedVersionId: string | null
  /** What becomes of a schedule that the page has, or of a release that it is in */
  schedule?: 'suspended' | 'cancelled'
}
export interface Outlook {
  /** For a release with no date, the instant that it is taken to go out. Now, if the caller may not know its time */
  at: string
  /** The release that is previewed, if one is */
  release: {
    id: string
    name: string
    state: 'planning' | 'armed' | 'needs_reconfirm' | 'needs_approval' | 'live'
  } | null
  /** The last slot between now and this instant. Null for a release */
  previousSlot: string | null
  nextSlot: string | null
  /** What the release does, or what goes out at exactly this instant. For now, that is whatever is overdue */
  slot: {
    added: number
    updated: number
    removed: number
    /** The first 20, one for each page */
    changes: {
      documentId: string
      /** The collection's path */
      collection: string
      path: string
      title: string
      change: 'added' | 'updated' | 'removed'
      /** Null in a release that has no date, or whose time the caller may not know */
      at: string | null
      /** Its own, or that of its release */
      state: 'planning' | 'armed' | 'needs_reconfirm' | 'needs_approval' | 'live'
      /** It is armed, and held by the workspace’s pause */
      paused: boolean
      release: {
        id: string
        name: string
      } | null
      /** Whether the preview has it */
      shown: boolean
    }[]
  }
  /** How many pending changes the preview has */
  applied: number
  /** How many of those come before the slot or the release */
  earlier: number
  /** How many of those that come before a release are undated, suspended, unapproved or paused */
  unarmed: number
  /** How many more are due by then, and do not show. They are suspended, unapproved or paused, or follow a change that is */
  missing: number
  /** How many of those are paused */
  paused: number
  /** The other releases among all these changes: the last 20, latest first */
  releases: {
    id: string
    name: string
    role: 'slot' | 'earlier' | 'missing'
  }[]
}
export interface PageSummary {
  id: string
  versionId: string
  /** The collection's path */
  collection: string
  path: string
  publishedAt: string
  updatedAt: string
  locale: string
  /** Every locale that the page has, its default first */
  locales: string[]
  title: string
  summary: string | null
  byline: string | null
  leadImage: string | null
}
export interface LivePage {
  id: string
  versionId: string
  /** The collection's path */
  collection: string
  path: string
  publishedAt: string
  updatedAt: string
  locale: string
  /** Every locale that the page has, its default first */
  locales: string[]
  title: string
  summary: string | null
  byline: string | null
  leadImage: string | null
  fields: {
    [k: string]: unknown
  }
  /** Markdown, without its comments */
  body: string
  /** The body, rendered and sanitized */
  html: string
}
export interface ShareLink {
  id: string
  /** Null for a link to a release, as are versionId and versionNumber */
  documentId: string | null
  versionId: string | null
  versionNumber: number | null
  /** Null for a link to a version */
  releaseId: string | null
  label: string | null
  createdBy: Actor
  createdAt: string
  expiresAt: string
  /** False once it is revoked, and while its maker could share none of it */
  working: boolean
}
export interface NewShareLink {
  id: string
  /** Null for a link to a release, as are versionId and versionNumber */
  documentId: string | null
  versionId: string | null
  versionNumber: number | null
  /** Null for a link to a version */
  releaseId: string | null
  label: string | null
  createdBy: Actor
  createdAt: string
  expiresAt: string
  /** False once it is revoked, and while its maker could share none of it */
  working: boolean
  /** Given this once */
  url: string
}
export interface Notice {
  id: string
  kind:
    | 'suspended'
    | 'approval_required'
    | 'earlier_held'
    | 'cancelled'
    | 'requested'
    | 'day_before'
    | 'hour_before'
    | 'missed'
    | 'overdue'
    | 'failed'
  scheduleKind: 'publish' | 'unpublish' | 'correct' | 'release'
  /** The release that it is about. pages then has the item to blame, if the caller may publish that */
  release: {
    id: string
    name: string
  } | null
  title: string
  /** Who did what, or the error. The commonest few */
  causes: string[]
  /** Null for what stands in for Publish now */
  slot: string | null
  /** Its time has come */
  passed: boolean
  /** The deployment that failed */
  deploymentId: string | null
  /** The pages that the caller may see, and that it is still true of unless it is resolved */
  pageCount: number
  /** Counting stopped at pageCount, and there are more */
  beyondCount: boolean
  /** The first few of them. One that waits for a person links to its diff, and a deleted one nowhere */
  pages: {
    documentId: string
    title: string
    url: string | null
  }[]
  /** Where to act on it */
  url: string | null
  /** It came to an admin, because the people behind the schedule are gone */
  asAdmin: boolean
  /** All of its pages have been dealt with since */
  resolved: boolean
  read: boolean
  /** When a page last joined it */
  at: string
}
export interface NoticeChoices {
  kinds: {
    suspended: {
      inApp: boolean
      mail: boolean
    }
    approval_required: {
      inApp: boolean
      mail: boolean
    }
    earlier_held: {
      inApp: boolean
      mail: boolean
    }
    cancelled: {
      inApp: boolean
      mail: boolean
    }
    requested: {
      inApp: boolean
      mail: boolean
    }
    day_before: {
      inApp: boolean
      mail: boolean
    }
    hour_before: {
      inApp: boolean
      mail: boolean
    }
    missed: {
      inApp: boolean
      mail: boolean
    }
    overdue: {
      inApp: boolean
      mail: boolean
    }
    failed: {
      inApp: boolean
      mail: boolean
    }
  }
  /** False while the operator has not set mail up */
  sendsMail: boolean
}
export interface ImportResult {
  dryRun: boolean
  format: 'csv' | 'xlsx' | 'markdown' | 'wordpress' | 'ghost' | 'presstime'
  /** The zone of the dates that name none */
  timeZone: string
  counts: {
    published: number
    scheduled: number
    draft: number
    planned: number
    unchanged: number
    skipped: number
    error: number
  }
  warnings: string[]
  /** Stands for the versions of the existing pages that rows matched */
  fingerprint: string
  table?: TableLayout
  items: ImportItem[]
}
/** How a calendar was read */
export interface TableLayout {
  /** Empty for a CSV file */
  sheets: string[]
  sheet: string | null
  headerRow: number
  /** Each is distinct, and none is empty */
  headers: string[]
  /** Each column's first value */
  examples: string[]
  /** The header that was used for each role */
  columns: {
    [k: string]: string | null
  }
  /** Null if no date depended on it */
  dateOrder: ('dmy' | 'mdy') | null
}
export interface ImportItem {
  /** A calendar's row as its spreadsheet numbers it. Otherwise the post's place in the file, from 1 */
  row: number
  /** The Markdown file that it came from */
  file?: string
  title: string | null
  collection: string
  path: string | null
  /** Absent in a preview of a page that is new */
  documentId?: string
  outcome: 'published' | 'scheduled' | 'draft' | 'planned' | 'unchanged' | 'skipped' | 'error'
  /** The time that the row resolves to, whatever its outcome */
  publishAt?: string
  unpublishAt?: string
  /** The zone that its time was read in */
  timeZone?: string
  /** Why it was skipped or failed, or did not go as far as the file says */
  reason?: string
  /** What was assumed where the file is silent */
  defaults: string[]
  notes: string[]
  /** It goes out only once a second person approves */
  needsApproval?: true
  /** What happens to the plan that an earlier import made of it */
  earlierPlan?: 'changed' | 'removed'
  /** The option that would take this row further */
  unlessAsked?: 'backdate' | 'plan' | 'approve'
}
export interface Pause {
  paused: boolean
  /** restored: the workspace was restored from a backup */
  cause: ('requested' | 'restored') | null
  pausedBy: Actor | null
  pausedAt: string | null
  /** The armed schedules and releases that it holds, of those that the caller may see */
  waiting: number
  /** How many of those are past their instant, and so need re-confirmation on resuming */
  due: number
}
export interface Resumed {
  paused: boolean
  /** restored: the workspace was restored from a backup */
  cause: ('requested' | 'restored') | null
  pausedBy: Actor | null
  pausedAt: string | null
  /** The armed schedules and releases that it holds, of those that the caller may see */
  waiting: number
  /** How many of those are past their instant, and so need re-confirmation on resuming */
  due: number
  /** How many schedules and releases now need re-confirmation, of those the caller may see */
  suspended: number
}
export interface Webhook {
  id: string
  name: string
  /** The scheme and host of its address. The rest may be a secret, and is never given */
  origin: string
  format: 'standard' | 'slack'
  /** Null: every event */
  events: WebhookEvent[] | null
  enabled: boolean
  /** failing: its latest attempt failed. off: someone turned it off. gone: an answer of 410 did. revoked: the end of its token did */
  health: 'ok' | 'failing' | 'off' | 'gone' | 'revoked'
  failingSince: string | null
  /** Why the latest attempt failed, if it did */
  lastError: string | null
  lastDeliveredAt: string | null
  /** Events that wait for an attempt */
  pending: number
  /** Events whose attempts have run out, until they are replayed or pruned */
  failed: number
  createdBy: Actor
  /** The token that set its address, whose revocation turns it off */
  makerToken: {
    /** Null if that token has been revoked */
    id: string | null
    name: string
  } | null
  createdAt: string
}
export interface WebhookWithSecret {
  id: string
  name: string
  /** The scheme and host of its address. The rest may be a secret, and is never given */
  origin: string
  format: 'standard' | 'slack'
  /** Null: every event */
  events: WebhookEvent[] | null
  enabled: boolean
  /** failing: its latest attempt failed. off: someone turned it off. gone: an answer of 410 did. revoked: the end of its token did */
  health: 'ok' | 'failing' | 'off' | 'gone' | 'revoked'
  failingSince: string | null
  /** Why the latest attempt failed, if it did */
  lastError: string | null
  lastDeliveredAt: string | null
  /** Events that wait for an attempt */
  pending: number
  /** Events whose attempts have run out, until they are replayed or pruned */
  failed: number
  createdBy: Actor
  /** The token that set its address, whose revocation turns it off */
  makerToken: {
    /** Null if that token has been revoked */
    id: string | null
    name: string
  } | null
  createdAt: string
  /** What its requests are signed with, given this once */
  secret: string
}
export interface DeliveryWithBody {
  /** The webhook-id header of each of its requests */
  id: string
  type: WebhookEvent | 'webhook.tested'
  /** Of the event */
  timestamp: string
  documentTitle: string | null
  /** held: it waits for a built site to go live. failed: its attempts have run out */
  state: 'held' | 'pending' | 'delivered' | 'failed'
  /** Null unless it is pending, and while an attempt is under way */
  nextAttemptAt: string | null
  /** The latest 20, oldest first */
  attempts: {
    /** When it ended */
    at: string
    /** Null if the receiver gave no answer */
    status: number | null
    /** Null for a success */
    error: string | null
    ms: number
  }[]
  /** What an attempt sends */
  body: string
}
export interface Delivery {
  /** The webhook-id header of each of its requests */
  id: string
  type: WebhookEvent | 'webhook.tested'
  /** Of the event */
  timestamp: string
  documentTitle: string | null
  /** held: it waits for a built site to go live. failed: its attempts have run out */
  state: 'held' | 'pending' | 'delivered' | 'failed'
  /** Null unless it is pending, and while an attempt is under way */
  nextAttemptAt: string | null
  /** The latest 20, oldest first */
  attempts: {
    /** When it ended */
    at: string
    /** Null if the receiver gave no answer */
    status: number | null
    /** Null for a success */
    error: string | null
    ms: number
  }[]
}
export interface ListDocumentsInput {
  limit?: number
  /** The nextCursor of the page before */
  cursor?: string
  collection?: string
  set?: string
  /** The current version's status, or live or scheduled whatever that is */
  status?: 'draft' | 'in_review' | 'approved' | 'published' | 'archived' | 'live' | 'scheduled'
  /** Words that must all be in the titles or the path, whatever their case and accents */
  q?: string
}
export interface CreateDocumentInput {
  collection: string
  path: string
  locales: {
    [k: string]: {
      title: string
      summary?: string | null
      /** Markdown */
      body: string
      fields?: {
        [k: string]: unknown
      }
    }
  }
  byline?: string | null
  leadImage?: string | null
  set?: string | null
  sourceId?: string | null
  /** Any text that is new for this change. Sent again with it, the call answers as it did and saves nothing */
  idempotencyKey?: string
}
export interface GetDocumentInput {
  /** A release's id, for its version of the page. A page that is not in it reads as the version that it would start from */
  release?: string
  /** For the version that the page’s own publication keeps, or that a waiting correction has */
  schedule?: 'publish' | 'correct'
}
export interface SaveDocumentInput {
  expectedVersionId: string
  path?: string
  /** All of the document's locales: one that is left out is removed */
  locales?: {
    [k: string]: {
      title: string
      summary?: string | null
      /** Markdown */
      body: string
      fields?: {
        [k: string]: unknown
      }
    }
  }
  byline?: string | null
  leadImage?: string | null
  set?: string | null
  sourceId?: string | null
  /** Any text that is new for this change. Sent again with it, the call answers as it did and saves nothing */
  idempotencyKey?: string
  /** A release's id, for its version of the page. A page that is not in it reads as the version that it would start from */
  release?: string
  /** For the version that the page’s own publication keeps, or that a waiting correction has */
  schedule?: 'publish' | 'correct'
}
export interface ListVersionsInput {
  limit?: number
  /** The nextCursor of the page before */
  cursor?: string
}
export interface ChangeStatusInput {
  expectedVersionId: string
  status: 'draft' | 'in_review' | 'approved' | 'published' | 'archived'
  /** The fingerprint of each schedule that the actor saw, or null for none. If one that this would cancel differs, nothing is done */
  expectedSchedules?: {
    publish?: string | null
    unpublish?: string | null
    correct?: string | null
  }
  /** With published: the version that the actor saw as the one before this. If that has changed, it does not go out */
  previousVersionId?: string
  /** With published: gives a page that is off the site the present date, and not its earlier one */
  redate?: boolean
}
export interface MergeDocumentInput {
  /** The version to bring the change into */
  expectedVersionId: string
  /** A release's id, for its version of the page. A page that is not in it reads as the version that it would start from */
  release?: string
  /** For the version that the page’s own publication keeps, or that a waiting correction has */
  schedule?: 'publish' | 'correct'
  /** The version that the actor saw as the one before it. If that has changed, nothing is done. A draft may also name the live version, or any pending one. By default an unscheduled draft takes a change to the live page first */
  previousVersionId?: string
  /** What to keep for each of error.conflicts, in their order. It takes previousVersionId */
  choices?: (
    | ('ours' | 'theirs')
    | {
        text: string
      }
  )[]
}
export interface SchedulePublishInput {
  expectedVersionId: string
  /** The live version that the actor saw, or null for none. If it is given and has changed, nothing is done */
  expectedLiveVersionId?: string | null
  /** For a page that is in a release: the version that the actor saw as the one before this. Unless it is named, a version that was not written over it needs re-confirmation */
  previousVersionId?: string
  /** The instant that the actor saw. If it is given and the schedule has moved since, nothing is done */
  expectedPublishAt?: string
  /** The fingerprint of the schedule that this replaces, or null for none. If it is given and no longer holds, nothing is done */
  expectedFingerprint?: string | null
  /** An ISO instant with Z or an offset, such as 2027-06-03T16:30:00Z */
  publishAt?: string
  /** A time on the clocks of timeZone, such as 2027-06-03T16:30 */
  wallTime?: string
  /** The IANA zone of wallTime, or the one that the instant was entered in */
  timeZone?: string
  /** Admits a time that has passed */
  backdate?: boolean
  /** Gives a page that is off the site the date of this publication, in place of the one that it had before. If it is left out, a schedule keeps its choice */
  redate?: boolean
}
export interface CancelScheduleInput {
  /** The instant that the actor saw. If it is given and the schedule has moved since, nothing is done */
  expectedPublishAt?: string
  /** The schedule's fingerprint. If it is given and the schedule has changed or gone since, nothing is done */
  expectedFingerprint?: string
}
export interface ConfirmScheduleInput {
  /** The current version. To approve a correction or a kept version, the schedule's own versionId */
  expectedVersionId: string
  /** The instant that the actor saw. If it is given and the schedule has moved since, nothing is done */
  expectedPublishAt?: string
  /** The schedule's fingerprint. If it is given and the schedule has changed or gone since, nothing is done */
  expectedFingerprint?: string
  /** The live version that the actor saw, or null for none. If it is given and has changed, nothing is done */
  expectedLiveVersionId?: string | null
  /** Arms the version that was scheduled, and not the current one. Later versions then leave it armed */
  keepScheduledVersion?: boolean
}
export interface RequestPublishInput {
  expectedVersionId: string
  /** For a page that is in a release: the version that the actor saw as the one before this. Unless it is named, a version that was not written over it needs re-confirmation */
  previousVersionId?: string
  /** The instant that the actor saw. If it is given and the schedule has moved since, nothing is done */
  expectedPublishAt?: string
  /** The fingerprint of the schedule that this replaces, or null for none. If it is given and no longer holds, nothing is done */
  expectedFingerprint?: string | null
  /** Gives a page that is off the site the date of this publication, in place of the one that it had before. If it is left out, a schedule keeps its choice */
  redate?: boolean
}
export interface ListSchedulesInput {
  limit?: number
  /** The nextCursor of the page before */
  cursor?: string
  /** waiting is all that needs a person: suspended, unapproved, overdue and paused */
  state?: 'armed' | 'needs_reconfirm' | 'needs_approval' | 'overdue' | 'paused' | 'waiting'
  kind?: 'publish' | 'unpublish' | 'correct'
  collection?: string
  /** The id of the actor who last authorized it. A person's id finds their tokens' schedules too */
  authorizer?: string
  /** One slot */
  publishAt?: string
  q?: string
}
export interface ScheduleManyInput {
  /** Give exactly one of ids, set and sourceIds */
  ids?: string[]
  /** A set's name */
  set?: string
  /** The git revisions that versions were saved with */
  sourceIds?: string[]
  /** An ISO instant with Z or an offset, such as 2027-06-03T16:30:00Z */
  publishAt?: string
  /** A time on the clocks of timeZone, such as 2027-06-03T16:30 */
  wallTime?: string
  /** The IANA zone of wallTime, or the one that the instant was entered in */
  timeZone?: string
  /** Admits a time that has passed */
  backdate?: boolean
  /** Gives a page that is off the site the date of this publication, in place of the one that it had before. If it is left out, a schedule keeps its choice */
  redate?: boolean
  /** A name, which makes the pages one release. If a page with changes is skipped, the whole call is then refused */
  release?: string
  /** Only previews, unless it is given as false */
  dryRun?: boolean
  /** The previewed version of each document, by its id. Name only those that would be scheduled: naming one that has a schedule arms that again */
  expectedVersions?: {
    [k: string]: string | null
  }
  /** The preview's fingerprint. If any version differs from the preview's, nothing is scheduled */
  expectedFingerprint?: string
}
export interface ListReleasesInput {
  limit?: number
  /** The nextCursor of the page before */
  cursor?: string
  /** pending is all that have yet to go out, and dated those of them with a time. waiting is all that need a person: suspended, unapproved, overdue and paused */
  state?: 'planning' | 'armed' | 'needs_reconfirm' | 'needs_approval' | 'live' | 'pending' | 'dated' | 'waiting'
  /** Those that have yet to go out, with a page in this collection */
  collection?: string
  /** One slot */
  publishAt?: string
  /** Part of its name */
  q?: string
}
export interface CreateReleaseInput {
  name: string
  note?: string | null
}
export interface UpdateReleaseInput {
  name?: string
  note?: string | null
}
export interface DeleteReleaseInput {
  /** The release's fingerprint. If it has changed since, nothing is done */
  expectedFingerprint?: string
}
export interface ListReleaseItemsInput {
  limit?: number
  /** The nextCursor of the page before */
  cursor?: string
  /** The items with a problem that blocks the release, all those that a split would move, those below their review rule, those with a changed base, or those with a warning */
  only?: 'blocked' | 'not_ready' | 'unreviewed' | 'base_changed' | 'warned'
}
export interface AddReleaseItemsInput {
  /** The release's fingerprint. If it has changed since, nothing is done */
  expectedFingerprint?: string
  /** Give exactly one of ids, set and sourceIds */
  ids?: string[]
  /** A set's name */
  set?: string
  /** The git revisions that versions were saved with */
  sourceIds?: string[]
  /** publish, unless given, which pins the draft of each */
  action?: 'publish' | 'unpublish'
}
export interface PutReleaseItemInput {
  /** The release's fingerprint. If it has changed since, nothing is done */
  expectedFingerprint?: string
  action: 'publish' | 'unpublish'
  /** With publish: the version to pin. Any version of the document will do */
  versionId?: string
  /** The version that the actor saw as the one before this. Naming it accepts a changed base without a merge, which is recorded */
  previousVersionId?: string | null
}
export interface RemoveReleaseItemInput {
  /** The release's fingerprint. If it has changed since, nothing is done */
  expectedFingerprint?: string
}
export interface ScheduleReleaseInput {
  /** The release's fingerprint. If it has changed since, nothing is done */
  expectedFingerprint: string
  /** An ISO instant with Z or an offset, such as 2027-06-03T16:30:00Z */
  publishAt?: string
  /** A time on the clocks of timeZone, such as 2027-06-03T16:30 */
  wallTime?: string
  /** The IANA zone of wallTime, or the one that the instant was entered in */
  timeZone?: string
  /** Admits a time that has passed */
  backdate?: boolean
  /** A deadline. If the release has not gone out by then, it needs re-confirmation in place of going late */
  notAfter?: string | null
  /** Gives the release its time although a page then has a changed base. It needs re-confirmation */
  evenIfBaseChanged?: boolean
}
export interface CancelReleaseInput {
  /** The release's fingerprint. If it has changed since, nothing is done */
  expectedFingerprint?: string
}
export interface ConfirmReleaseInput {
  /** The release's fingerprint. If it has changed since, nothing is done */
  expectedFingerprint: string
}
export interface PublishReleaseInput {
  /** The release's fingerprint. If it has changed since, nothing is done */
  expectedFingerprint: string
}
export interface SplitReleaseInput {
  /** The release's fingerprint. If it has changed since, nothing is done */
  expectedFingerprint: string
}
export interface ScheduleUnpublishInput {
  /** An ISO instant with Z or an offset, such as 2027-06-03T16:30:00Z */
  unpublishAt?: string
  /** A time on the clocks of timeZone, such as 2027-06-03T16:30 */
  wallTime?: string
  /** The IANA zone of wallTime, or the one that the instant was entered in */
  timeZone?: string
  /** Admits a time that has passed */
  backdate?: boolean
  /** If it is given and is no longer current, nothing is scheduled */
  expectedVersionId?: string
  /** The instant that the actor saw. If it is given and the schedule has moved since, nothing is done */
  expectedPublishAt?: string
  /** The fingerprint of the schedule that this replaces, or null for none. If it is given and no longer holds, nothing is done */
  expectedFingerprint?: string | null
}
export interface ApproveTakedownInput {
  /** The current version. To approve a correction or a kept version, the schedule's own versionId */
  expectedVersionId?: string
  /** The instant that the actor saw. If it is given and the schedule has moved since, nothing is done */
  expectedPublishAt?: string
  /** The schedule's fingerprint. If it is given and the schedule has changed or gone since, nothing is done */
  expectedFingerprint?: string
  /** The live version that the actor saw, or null for none. If it is given and has changed, nothing is done */
  expectedLiveVersionId?: string | null
  /** Another name for expectedPublishAt */
  expectedUnpublishAt?: string
}
export interface CorrectLiveInput {
  expectedLiveVersionId: string
  /** Each replaces that locale of the live version. The others stay as they are */
  locales: {
    [k: string]: {
      title: string
      summary?: string | null
      /** Markdown */
      body: string
      fields?: {
        [k: string]: unknown
      }
    }
  }
  byline?: string | null
  leadImage?: string | null
  /** Any text that is new for this change. Sent again with it, the call answers as it did and saves nothing */
  idempotencyKey?: string
}
export interface ApproveCorrectionInput {
  /** The current version. To approve a correction or a kept version, the schedule's own versionId */
  expectedVersionId: string
  /** The schedule's fingerprint. If it is given and the schedule has changed or gone since, nothing is done */
  expectedFingerprint?: string
}
export interface ReviewSelectionInput {
  action: 'confirm' | 'cancel'
  /** A schedule is confirmed only on the version named, which a preview gives as its currentVersionId. A request is approved by its versionId */
  schedules: {
    documentId: string
    /** Which of the document's schedules. Its publication, unless given */
    kind?: 'publish' | 'unpublish' | 'correct'
    /** The current version. To approve a correction or a kept version, the schedule's own versionId */
    expectedVersionId?: string
    /** The instant that the actor saw. If it is given and the schedule has moved since, nothing is done */
    expectedPublishAt?: string
    /** The schedule's fingerprint. If it is given and the schedule has changed or gone since, nothing is done */
    expectedFingerprint?: string
    /** The live version that the actor saw, or null for none. If it is given and has changed, nothing is done */
    expectedLiveVersionId?: string | null
    /** Arms the version that was scheduled, and not the current one. Later versions then leave it armed */
    keepScheduledVersion?: boolean
  }[]
  /** Only previews, unless it is given as false */
  dryRun?: boolean
}
export interface ListDeploymentsInput {
  limit?: number
  /** The nextCursor of the page before */
  cursor?: string
  status?: 'queued' | 'building' | 'waiting' | 'live' | 'failed' | 'superseded'
}
export interface ListDeploymentPagesInput {
  limit?: number
  /** The nextCursor of the page before */
  cursor?: string
}
export interface RevertDeploymentInput {
  /** Only previews, if it is given as true */
  dryRun?: boolean
  /** The preview's fingerprint. If the outcome would now be another, nothing is undone */
  expectedFingerprint?: string
}
export interface ListPreviewPagesInput {
  /** An ISO instant with Z or an offset. With no time, it is now */
  at?: string
  /** A time on the clocks of timeZone, such as 2027-06-03T16:30 */
  wallTime?: string
  /** The IANA zone of wallTime */
  timeZone?: string
  /** A release's id, in place of a time: the site once that is out, with whatever comes before it */
  release?: string
  limit?: number
  /** The nextCursor of the page before */
  cursor?: string
  locale?: string
  collection?: string
}
export interface ListShareLinksInput {
  limit?: number
  /** The nextCursor of the page before */
  cursor?: string
}
export interface CreateShareLinkInput {
  /** The version that it shows, whatever is saved later */
  versionId: string
  /** At most 90 days ahead. Unless given, 7 days ahead */
  expiresAt?: string
  /** Who it is for. They do not see this */
  label?: string
}
export interface CreateReleaseShareLinkInput {
  /** At most 90 days ahead. Unless given, 7 days ahead */
  expiresAt?: string
  /** Who it is for. They do not see this */
  label?: string
}
export interface ListNoticesInput {
  limit?: number
  /** The nextCursor of the page before */
  cursor?: string
  /** unread leaves out what is resolved, too */
  show?: 'all' | 'unread'
}
export interface MarkNoticesInput {
  read: boolean
  /** Without it, the whole inbox */
  ids?: string[]
  /** The `at` of the newest notice seen. Later news is left as it is */
  through?: string
}
export interface ChooseNoticesInput {
  /** What is left out stays as it is */
  kinds: {
    suspended?: {
      inApp?: boolean
      mail?: boolean
    }
    approval_required?: {
      inApp?: boolean
      mail?: boolean
    }
    earlier_held?: {
      inApp?: boolean
      mail?: boolean
    }
    cancelled?: {
      inApp?: boolean
      mail?: boolean
    }
    requested?: {
      inApp?: boolean
      mail?: boolean
    }
    day_before?: {
      inApp?: boolean
      mail?: boolean
    }
    hour_before?: {
      inApp?: boolean
      mail?: boolean
    }
    missed?: {
      inApp?: boolean
      mail?: boolean
    }
    overdue?: {
      inApp?: boolean
      mail?: boolean
    }
    failed?: {
      inApp?: boolean
      mail?: boolean
    }
  }
}
export interface ImportFileInput {
  /** Where the pages go. Only Presstime's own export needs none */
  collection?: string
  /** Only previews, unless it is given as false */
  dryRun?: boolean
  /** Of the dates that name none. Default: the workspace's */
  timeZone?: string
  /** Of the dates that have none. Default: 09:00 in a calendar, and 00:00 in front matter */
  defaultTime?: string
  /** Whether 03/04/2027 has its day or its month first */
  dateOrder?: 'dmy' | 'mdy'
  /** Publishes calendar rows and scheduled posts whose time has passed */
  backdate?: boolean
  /** Puts calendar rows that have no page to schedule on the calendar, as plans */
  plan?: boolean
  /** Approves, in the caller's name, the pages that need it before they go out */
  approve?: boolean
  /** A workbook's sheet. Default: the first that holds a calendar, read-mes aside */
  sheet?: string
  /** Headers by role. A role that is left out is recognised, and null has none */
  columns?: {
    [k: string]: string | null
  }
  /** A Ghost site's address, which its export leaves out of links and images */
  siteUrl?: string
  /** The preview's fingerprint. If a page that it matched has changed since, nothing is imported */
  expectedFingerprint?: string
  /** The file itself */
  file?: string
  /** In place of file, one that was sent in parts */
  uploadId?: string
  /** Answers in lines of JSON: {progress: {done, total}} as it goes, and last {result} or {error} */
  progress?: boolean
}
export interface CreateWebhookInput {
  url: string
  /** Null: every event. That is also the default, except in the Slack format */
  events?: WebhookEvent[] | null
  /** Unless given, slack for an address at Slack and otherwise standard */
  format?: 'standard' | 'slack'
  /** Unless given, the address's host */
  name?: string
}
export interface UpdateWebhookInput {
  /** What is still to be sent goes there too */
  url?: string
  /** Null: every event */
  events?: WebhookEvent[] | null
  name?: string
  /** While it is off, what is pending waits, and new events are not queued */
  enabled?: boolean
}
export interface ListDeliveriesInput {
  limit?: number
  /** The nextCursor of the page before */
  cursor?: string
  /** held: it waits for a built site to go live. failed: its attempts have run out */
  state?: 'held' | 'pending' | 'delivered' | 'failed'
}
export interface ListLivePagesInput {
  limit?: number
  /** The nextCursor of the page before */
  cursor?: string
  locale?: string
}
export interface GetLivePageInput {
  locale?: string
}
