/** Every limit on input. docs/limits.md lists them for users. */
export const LIMITS = {
  /** All of a version's text, over all its locales, as UTF-8. */
  versionBytes: 1024 * 1024,
  imageBytes: 4 * 1024 * 1024,
  /** One request to the management API. */
  requestBytes: 32 * 1024 * 1024,
  batchDocuments: 1_000,
  bulkIds: 10_000,
  /** The pages that one set, or one list of source ids, may bring to a bulk schedule. */
  bulkPages: 100_000,
  batchDeliverables: 1_000,
  /** A file to import, sent in parts. */
  importBytes: 1024 * 1024 * 1024,
  /** One that is sent whole, and so is held in memory. */
  importRequestBytes: 100 * 1024 * 1024,
  /** Well under the 4.5 MB that Vercel lets through. */
  importPartBytes: 3 * 1024 * 1024,
  /** Its text, once unpacked. Images are read one at a time, and do not count. */
  importTextBytes: 256 * 1024 * 1024,
  importRows: 100_000,
  /** A calendar's, counting the empty ones above and to the left of any that is filled. */
  importCells: 10_000_000,
  /** One row of a CSV file, with the columns that are not imported. */
  importRowBytes: 4 * 1024 * 1024,
  /** A workbook's sheets, once unpacked. They are parsed in one go, while the ticker waits. */
  importWorkbookBytes: 64 * 1024 * 1024,
  /** The entries of a zip, whatever they are. */
  importFiles: 500_000,
  /** All that a zip unpacks to. */
  importUnpackedBytes: 2048 * 1024 * 1024,
  /** One person's or token's. A further one displaces their oldest. */
  uploads: 3,
  uploadHours: 24,
  /** Six weeks, which is the longest month's grid. */
  calendarDays: 42,
  feedDaysBack: 30,
  feedDaysAhead: 365,
  feedEvents: 2_000,
  listItems: 500,
  /** The Audit screen says "more than" from here on. It still pages to the end. */
  auditRowsCounted: 10_000,
  locales: 100,
  titleLength: 500,
  summaryLength: 5_000,
  pathLength: 500,
  bylineLength: 200,
  sourceIdLength: 200,
  idempotencyKeyLength: 200,
  searchLength: 200,
  urlLength: 2_000,
  nameLength: 100,
  slugLength: 64,
  fieldDepth: 20,
  emailLength: 254,
  passwordMinLength: 8,
  passwordLength: 1_000,
  knownBrowsers: 20,
  waitingSignIns: 50,
  waitingKnownSignIns: 5,
  tokenAbilities: 1_000,
  roleAbilities: 1_000,
  roles: 100,
  trustClaims: 20,
  trustCollections: 1_000,
  /** Each adds to the time that a cohort takes to write. */
  webhooks: 10,
  /** The pages that a `deployment.live` event lists. */
  eventPages: 100,
  /** A webhook's log on the screen says "more than" from here on. */
  deliveriesCounted: 10_000,
  deliveryLogDays: 30,
  formerSecretHours: 24,
  /** What an issuer or another outside server may answer. */
  outsideAnswerBytes: 1024 * 1024,
  /** A notice says "more than" from here on. Checking each of 100,000 pages would take the inbox a second. */
  noticePagesCounted: 10_000,
  /** How long a notice is kept after its last news. */
  noticeDays: 90,
  invitationDays: 7,
  resetLinkHours: 24,
  shareLinkDays: 90,
  /** Of one document, not counting those that have expired. */
  shareLinks: 50,
} as const
