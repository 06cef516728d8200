import { z } from 'zod'
import { idSchema, slugSchema } from '@/lib/platform/schemas'
import { timeZoneSchema } from '@/lib/platform/time/zones'

/** What a calendar's column can hold. */
export const COLUMN_ROLES = [
  'title',
  'slug',
  'path',
  'date',
  'time',
  'timeZone',
  'status',
  'body',
  'summary',
  'byline',
] as const

export type ColumnRole = (typeof COLUMN_ROLES)[number]

/** The header of each role's column. Null: no column. */
export const columnsSchema = z.partialRecord(z.enum(COLUMN_ROLES), z.string().max(1000).nullable())

export const DATE_ORDERS = ['dmy', 'mdy'] as const

export type DateOrder = (typeof DATE_ORDERS)[number]

export const importOptionsSchema = z.strictObject({
  collection: slugSchema.optional().describe("Where the pages go. Only Presstime's own export needs none"),
  dryRun: z.boolean().optional().describe('Only previews, unless it is given as false'),
  timeZone: timeZoneSchema.optional().describe("Of the dates that name none. Default: the workspace's"),
  defaultTime: z
    .string()
    .regex(/^([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d)?$/, 'Use a 24-hour time, such as 09:00.')
    .optional()
    .describe('Of the dates that have none. Default: 09:00 in a calendar, and 00:00 in front matter'),
  dateOrder: z.enum(DATE_ORDERS).optional().describe('Whether 03/04/2027 has its day or its month first'),
  backdate: z.boolean().optional().describe('Publishes calendar rows and scheduled posts whose time has passed'),
  plan: z.boolean().optional().describe('Puts calendar rows that have no page to schedule on the calendar, as plans'),
  approve: z.boolean().optional().describe("Approves, in the caller's name, the pages that need it before they go out"),
  sheet: z
    .string()
    .max(200)
    .optional()
    .describe("A workbook's sheet. Default: the first that holds a calendar, read-mes aside"),
  columns: columnsSchema
    .optional()
    .describe('Headers by role. A role that is left out is recognised, and null has none'),
  siteUrl: z
    .url({ protocol: /^https?$/, error: 'Use an address such as https://example.com.' })
    .max(500)
    .optional()
    .describe("A Ghost site's address, which its export leaves out of links and images"),
  expectedFingerprint: idSchema
    .optional()
    .describe("The preview's fingerprint. If a page that it matched has changed since, nothing is imported"),
})

export type ImportOptions = z.output<typeof importOptionsSchema>
