import { z } from 'zod'
import { ACTIONS, RELEASE_STATES } from '@/lib/content/documents/pending'
import { createCollectionSchema } from '@/lib/editing/collections/create-collection'
import { createWorkspaceSchema } from '@/lib/editing/workspaces/create-workspace'
import { REVIEW_STATUSES } from '@/lib/identity/access/review-statuses'
import { instantSchema, localeSchema, slugSchema } from '@/lib/platform/schemas'
import { timeZoneSchema } from '@/lib/platform/time/zones'
import { releaseFields } from '@/lib/publishing/releases/create-release'

/**
 * The export's format. Presstime reads all earlier formats too, and keys may be added without a new number. An export
 * with no release is written in the first, which has everything else.
 */
export const EXPORT_FORMAT = 2

export const IMAGE_FOLDER = '_images'

/** What a version is to its document. An import applies them in this order. */
export const ROLES = ['live', 'scheduled', 'draft'] as const

/** A page in a release. Its ids are those of the front matter, and a takedown names no version. */
const exportedItemSchema = z
  .object({
    id: z.string(),
    collection: slugSchema,
    path: z.string(),
    action: z.enum(ACTIONS),
    versionId: z.string().min(1).optional(),
    /** The version that its text takes account of. */
    baseId: z.string().optional(),
    /** The draft, if the version was made from that. */
    parentId: z.string().optional(),
  })
  .refine(({ action, versionId }) => (action === 'publish') === (versionId !== undefined), {
    error: 'An item names a version if it publishes, and only then.',
  })

export type ExportedItem = z.output<typeof exportedItemSchema>

const exportedReleaseSchema = z.object({
  id: z.uuid().toLowerCase(),
  name: releaseFields.name,
  note: releaseFields.note,
  state: z.enum(RELEASE_STATES).exclude(['live']),
  publishAt: instantSchema.optional(),
  timeZone: timeZoneSchema.optional(),
  notAfter: instantSchema.optional(),
  /** It also has pages that the export lacks. */
  partial: z.boolean().optional(),
  items: z
    .array(exportedItemSchema)
    .refine((items) => new Set(items.map(({ id }) => id)).size === items.length, 'A release has a page only once.'),
})

export type ExportedRelease = z.output<typeof exportedReleaseSchema>

export const manifestSchema = z.object({
  format: z.int().max(EXPORT_FORMAT, 'A newer Presstime made this export. Upgrade this one first.'),
  workspace: createWorkspaceSchema.pick({ timeZone: true, locales: true }).strip().default({}),
  collections: z.array(createCollectionSchema.strip()).max(10_000),
  releases: z.array(exportedReleaseSchema).max(10_000).default([]),
})

/** The keys outside `presstime` are Hugo's, so that other tools can read the files. */
export const exportedPageSchema = z.object({
  title: z.string(),
  description: z.string().optional(),
  author: z.string().optional(),
  image: z.string().optional(),
  date: instantSchema.optional(),
  lastmod: instantSchema.optional(),
  expiryDate: instantSchema.optional(),
  draft: z.boolean().optional(),
  fields: z.record(z.string(), z.unknown()).optional(),
  presstime: z.object({
    id: z.string(),
    collection: slugSchema,
    path: z.string(),
    locale: localeSchema,
    /** `release` is a version that only a release uses. */
    role: z.enum([...ROLES, 'release']),
    /** Given for a page that is in a release, whose items name it. */
    versionId: z.string().optional(),
    status: z.enum([...REVIEW_STATUSES, 'archived']).optional(),
    set: z.string().optional(),
    sourceId: z.string().optional(),
    /** The date of a page that was live once. */
    publishedAt: instantSchema.optional(),
    timeZone: timeZoneSchema.optional(),
    expiryTimeZone: timeZoneSchema.optional(),
    kept: z.boolean().optional(),
    /** The schedule follows a release's change to the page. */
    afterRelease: z.boolean().optional(),
    waits: z.enum(['needs_reconfirm', 'needs_approval']).optional(),
  }),
})

export type ExportedPage = z.output<typeof exportedPageSchema>
