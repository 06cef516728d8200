import { z } from 'zod'
import type { FailureCode, RefusalDetails } from '@/lib/platform/refusal'
import { isoSchema } from '@/lib/platform/schemas'
import { columnsSchema, DATE_ORDERS } from './options'

const FORMATS = ['csv', 'xlsx', 'markdown', 'wordpress', 'ghost', 'presstime'] as const

export type Format = (typeof FORMATS)[number]

export const OUTCOMES = ['published', 'scheduled', 'draft', 'planned', 'unchanged', 'skipped', 'error'] as const

export type Outcome = (typeof OUTCOMES)[number]

const tableLayoutSchema = z
  .object({
    sheets: z.array(z.string()).describe('Empty for a CSV file'),
    sheet: z.string().nullable(),
    headerRow: z.int(),
    headers: z.array(z.string()).describe('Each is distinct, and none is empty'),
    examples: z.array(z.string()).describe("Each column's first value"),
    columns: columnsSchema.describe('The header that was used for each role'),
    dateOrder: z.enum(DATE_ORDERS).nullable().describe('Null if no date depended on it'),
  })
  .meta({ id: 'TableLayout' })

export type TableLayout = z.output<typeof tableLayoutSchema>

const importItemSchema = z
  .object({
    row: z
      .int()
      .describe("A calendar's row as its spreadsheet numbers it. Otherwise the post's place in the file, from 1"),
    file: z.string().optional().describe('The Markdown file that it came from'),
    title: z.string().nullable(),
    collection: z.string(),
    path: z.string().nullable(),
    documentId: z.string().optional().describe('Absent in a preview of a page that is new'),
    outcome: z.enum(OUTCOMES),
    publishAt: isoSchema.optional().describe('The time that the row resolves to, whatever its outcome'),
    unpublishAt: isoSchema.optional(),
    timeZone: z.string().optional().describe('The zone that its time was read in'),
    reason: z.string().optional().describe('Why it was skipped or failed, or did not go as far as the file says'),
    defaults: z.array(z.string()).describe('What was assumed where the file is silent'),
    notes: z.array(z.string()),
    needsApproval: z.literal(true).optional().describe('It goes out only once a second person approves'),
    earlierPlan: z
      .enum(['changed', 'removed'])
      .optional()
      .describe('What happens to the plan that an earlier import made of it'),
    unlessAsked: z
      .enum(['backdate', 'plan', 'approve'])
      .optional()
      .describe('The option that would take this row further'),
  })
  .meta({ id: 'ImportItem' })

export type ImportItem = z.output<typeof importItemSchema>

export const importResultSchema = z
  .object({
    dryRun: z.boolean(),
    format: z.enum(FORMATS),
    timeZone: z.string().describe('The zone of the dates that name none'),
    counts: z.object(Object.fromEntries(OUTCOMES.map((outcome) => [outcome, z.int()])) as Record<Outcome, z.ZodInt>),
    warnings: z.array(z.string()),
    fingerprint: z.string().describe('Stands for the versions of the existing pages that rows matched'),
    table: tableLayoutSchema.optional().describe('How a calendar was read'),
    items: z.array(importItemSchema),
  })
  .meta({ id: 'ImportResult' })

export type ImportResult = z.output<typeof importResultSchema>

export interface Progress {
  done: number
  total: number
}

/** What an import streams: progress any number of times, and then its result or its failure. */
export type ImportEvent =
  | { progress: Progress }
  | { result: ImportResult }
  | { error: { code: FailureCode; message: string; asks?: RefusalDetails['asks']; table?: TableLayout } }
