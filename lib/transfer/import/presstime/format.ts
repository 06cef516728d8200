import { z } from 'zod'
import { createCollectionSchema } from '@/lib/editing/collections/create-collection'
import { createWorkspaceSchema } from '@/lib/editing/workspaces/create-workspace'
import { REVIEW_STATUSES } from '@/lib/identity/access/review-statuses'
import { instantSchema, localeSchema, slugSchema } from '@/lib/platform/schemas'
import { timeZoneSchema } from '@/lib/platform/time/zones'

/** The export's format. Presstime reads all earlier formats too, and keys may be added without a new number. */
export const EXPORT_FORMAT = 1

export const IMAGE_FOLDER = '_images'

/** What a version is to its document. An import applies them in this order. */
export const ROLES = ['live', 'scheduled', 'draft'] as const

export const manifestSchema = z.object({
  format: z.int().max(EXPORT_FORMAT, 'A newer Presstime made this export. Upgrade this one first.'),
  workspace: createWorkspaceSchema.pick({ timeZone: true, locales: true }).strip().default({}),
  collections: z.array(createCollectionSchema.strip()).max(10_000),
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
    role: z.enum(ROLES),
    status: z.enum([...REVIEW_STATUSES, 'archived']).optional(),
    set: z.string().optional(),
    sourceId: z.string().optional(),
    /** The date of a page that was live once. */
    publishedAt: instantSchema.optional(),
    timeZone: timeZoneSchema.optional(),
    expiryTimeZone: timeZoneSchema.optional(),
    kept: z.boolean().optional(),
    waits: z.enum(['needs_reconfirm', 'needs_approval']).optional(),
  }),
})

export type ExportedPage = z.output<typeof exportedPageSchema>
