const MB = 1024 * 1024
const GB = 1024 * MB

/** Going over one of these is `TOO_LARGE`. */
const SIZES = {
  /** One version: the titles, summaries, bodies and fields of all its locales, as UTF-8. */
  versionBytes: MB,
  /** One image. */
  imageBytes: 4 * MB,
  /** One request to the management API. It is refused as soon as it states or passes this size. */
  requestBytes: 32 * MB,
  /** Documents in one batch, or schedules in one selection. */
  batchDocuments: 1_000,
  /** Deliverables in one batch. */
  batchDeliverables: 1_000,
  /** Ids or source ids in one bulk schedule, or ids in one change of set. */
  bulkIds: 10_000,
  /** Pages that a set or a list of source ids brings to one bulk schedule. */
  bulkPages: 100_000,
  /** Characters in a release's note. */
  noteLength: 2_000,
  /** Unexpired share links of one document, or of one release. */
  shareLinks: 50,
  /** Locales of a workspace. */
  locales: 100,
  /** Roles of a workspace. */
  roles: 100,
  /** Webhooks of a workspace. Each adds to the time that a cohort takes to write. */
  webhooks: 10,
  /** Abilities of a token. */
  tokenAbilities: 1_000,
  /** Abilities of a role. */
  roleAbilities: 1_000,
  /** Collections of a CI trust. */
  trustCollections: 1_000,
}

/** An import that goes over one of these is `TOO_LARGE`. */
const IMPORTS = {
  /** A file that is sent in parts, as the screen, the command line and the SDK send it. */
  importBytes: GB,
  /** A file that is sent whole to `POST /imports`, and so is held in memory. */
  importRequestBytes: 100 * MB,
  /** A file's text once unpacked. A zip's images are read one at a time, and do not count. */
  importTextBytes: 256 * MB,
  /** A file's rows, posts or Markdown files. */
  importRows: 100_000,
  /** A workbook's sheets once unpacked. They are parsed in one go. */
  importWorkbookBytes: 64 * MB,
  /** A calendar's cells, filled or not, up to its last row and column. */
  importCells: 10_000_000,
  /** One row of a CSV file, with the columns that are not imported. */
  importRowBytes: 4 * MB,
  /** The files in a zip. */
  importFiles: 500_000,
  /** All that a zip unpacks to. */
  importUnpackedBytes: 2 * GB,
}

/** Going outside one of these is `VALIDATION`. */
const VALUES = {
  /** Title of a document or a deliverable. */
  titleLength: 500,
  /** Summary. */
  summaryLength: 5_000,
  /** Path of a document. */
  pathLength: 500,
  /** Byline. */
  bylineLength: 200,
  /** Source id. */
  sourceIdLength: 200,
  /** Idempotency key. */
  idempotencyKeyLength: 200,
  /** Search text. */
  searchLength: 200,
  /** Address of a lead image or a webhook. */
  urlLength: 2_000,
  /** Name of a person, workspace, collection, set, release, role or token, and a share link's label. */
  nameLength: 100,
  /** Slug of a workspace, or path of a collection. */
  slugLength: 64,
  /** Email address. */
  emailLength: 254,
  /** Shortest password. */
  passwordMinLength: 8,
  /** Longest password. */
  passwordLength: 1_000,
  /** Levels of nesting in a locale's extra fields. */
  fieldDepth: 20,
  /** Life of a share link. */
  shareLinkDays: 90,
  /** Claims of a CI trust. */
  trustClaims: 20,
  /** One view of the calendar. The longest month's grid has six weeks. */
  calendarDays: 42,
  /** The exact size of each part of an upload but the last. Vercel lets 4.5 MB through. */
  importPartBytes: 3 * MB,
  /** Largest `limit` of a list. */
  listItems: 500,
}

/** How long things last. */
const LIFETIMES = {
  /** An invitation link. */
  invitationDays: 7,
  /** A password reset link. */
  resetLinkHours: 24,
  /** An upload for an import. Expired ones are deleted when the next is begun. */
  uploadHours: 24,
  /** A notice, after its last change. */
  noticeDays: 90,
  /** A webhook's delivery, after it is delivered or has failed. */
  deliveryLogDays: 30,
  /** A webhook's secret, after it is replaced. */
  formerSecretHours: 24,
}

/** What goes over one of these is cut short, and not refused. */
const CAPS = {
  /** Uploads of one person or token. A further one displaces the oldest. */
  uploads: 3,
  /** How far back a calendar feed goes. */
  feedDaysBack: 30,
  /** How far ahead a calendar feed goes. */
  feedDaysAhead: 365,
  /** Entries of a calendar feed. Those nearest to now are kept. */
  feedEvents: 2_000,
  /** Pages that a `deployment.live` event lists. */
  eventPages: 100,
  /** Deliveries that a webhook's screen counts, before it says "more than". */
  deliveriesCounted: 10_000,
  /** Pages that a notice counts. Checking each of 100,000 would take the inbox a second. */
  noticePagesCounted: 10_000,
  /** Rows that the Audit screen counts. Its pages and its export have no limit. */
  auditRowsCounted: 10_000,
  /** What is read of an answer from a CI trust's issuer or another outside server. */
  outsideAnswerBytes: MB,
}

/** What one instance keeps in memory for readers. The least recently read makes way. */
const KEPT = {
  /** Answers, with their compressed copies. */
  keptAnswersBytes: 64 * MB,
  /** The record of which answer each address has. */
  keptAddressesBytes: 16 * MB,
  /** Characters of a list in the content API. A longer one is rendered for each reader, as it is sent. */
  keptListCharacters: 8_000_000,
}

/** These keep a flood of sign-ins from locking people out. */
const SIGN_INS = {
  /** Attempts that wait on one instance, from all unknown browsers together. */
  waitingSignIns: 50,
  /** Attempts that wait on one instance, from each known browser. */
  waitingKnownSignIns: 5,
  /** Browsers that an account knows. A further one displaces the oldest. */
  knownBrowsers: 20,
}

/** These bound the heavy work of one instance. Overfilling a queue is `UNAVAILABLE`. */
const HEAVY_WORK = {
  /** The largest input of a call that is answered at once. A larger one is a large change. */
  lightInputBytes: MB / 2,
  /** Tasks of each kind that run at once. Each is of a different workspace. */
  runningTasks: 2,
  /** Long pages and large images of one workspace that wait to be prepared for readers. */
  waitingRenders: 200,
  /** Large changes of one workspace that wait. As many long comparisons may, and as many long merges. */
  waitingEdits: 32,
  /** Imports of one workspace that wait. As many exports may, and as many spreadsheets. */
  waitingTransfers: 4,
  /** The input of one workspace's waiting tasks of one kind, all together. */
  waitingBytes: 128 * MB,
  /** Seconds for which an export or a spreadsheet waits for other downloads. */
  exportWaitSeconds: 30,
  /** Full queues of one kind that all workspaces together may have. Past that, each may have only one task waiting. */
  fullQueues: 3,
  /** Seconds for which an export may go unread, before its download is broken off. */
  stalledDownloadSeconds: 60,
}

/** Every limit on input. docs/reference/limits.md is generated from the comments above. */
export const LIMITS = {
  ...SIZES,
  ...IMPORTS,
  ...VALUES,
  ...LIFETIMES,
  ...CAPS,
  ...KEPT,
  ...SIGN_INS,
  ...HEAVY_WORK,
} as const
