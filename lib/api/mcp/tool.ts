import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { failureOf } from '@/lib/platform/failure'
import { pagingSchema } from '@/lib/platform/paging'
import { parseInput } from '@/lib/platform/parse'
import { Refusal } from '@/lib/platform/refusal'

/** A result goes into a model's context, so no list is longer than this. */
export const MOST_ITEMS = 50

export const toolPaging = {
  ...pagingSchema.shape,
  limit: z.int().min(1).max(MOST_ITEMS).default(20),
}

export const confirmField = z.boolean().optional().describe('It only previews unless this is true')

export const offsetField = z
  .string()
  .regex(/^\d{1,9}$/)
  .optional()
  .describe('The nextCursor of a preview, for more of its items')

export function requirePreviewToPage(confirm: boolean | undefined, cursor: string | undefined): void {
  if (!confirm || !cursor) return
  throw new Refusal('VALIDATION', 'cursor: It pages through a preview. Leave it out with confirm.')
}

interface Definition<Schema extends z.ZodObject, Answer extends z.ZodType<object>> {
  name: string
  description: string
  /** `drafts` leaves the live site and its schedules alone. */
  effect: 'reads' | 'drafts' | 'publishes'
  input: Schema
  output: Answer
  run: (ctx: Context, input: z.output<Schema>) => NoInfer<z.output<Answer> | Promise<z.output<Answer>>>
}

export interface Tool {
  name: string
  description: string
  input: z.ZodObject
  register: (server: McpServer, ctx: Context) => void
}

export function tool<Schema extends z.ZodObject, Answer extends z.ZodType<object>>(
  definition: Definition<Schema, Answer>,
): Tool {
  const { name, description, effect, input, output, run } = definition
  const annotations = {
    readOnlyHint: effect === 'reads',
    destructiveHint: effect === 'publishes',
    openWorldHint: false,
  }
  // Described to the client, and checked below, so that bad input is refused in the same words as in the API.
  const inputSchema = { '~standard': { ...input['~standard'], validate: (value: unknown) => ({ value }) } }
  const config = { description, annotations, inputSchema, outputSchema: output as z.ZodType }
  return {
    name,
    description,
    input,
    register(server, ctx) {
      server.registerTool(name, config, async (given) => {
        try {
          // Parsing drops what the output does not declare, such as a document's whole text.
          const structuredContent = output.parse(await run(ctx, parseInput(input, given)))
          return { structuredContent, content: asText(structuredContent) }
        } catch (error) {
          return { isError: true, content: asText({ error: failureOf(error) }) }
        }
      })
    },
  }
}

function asText(value: object): { type: 'text'; text: string }[] {
  return [{ type: 'text', text: JSON.stringify(value) }]
}
