import { z } from 'zod'
import { actorViewSchema } from '@/lib/identity/access/actor'

export const approvalSchema = z
  .object({
    textRequestedBy: actorViewSchema.describe('Who asked for this version, or for the takedown'),
    textAcceptedBy: actorViewSchema
      .nullable()
      .describe('Null while the text waits. The time is accepted with it, or after it'),
    timeRequestedBy: actorViewSchema,
    oneRequester: z.boolean().describe('One person asked for both. A token or a pipeline counts as its owner'),
    accepts: z
      .enum(['both', 'text', 'time', 'nothing'])
      .describe('What an approval by the caller would accept. After text, the time still waits for someone else'),
  })
  .meta({ id: 'Approval' })

/** How far a request has come. */
export type Approval = z.output<typeof approvalSchema>
