import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { may, mayManage } from '@/lib/identity/access/permissions'
import { Refusal } from '@/lib/platform/refusal'
import { deploymentIdSchema, getDeployment } from '@/lib/publishing/deployments/deployments'

const buildLogSchema = z.object({
  log: z.string().describe('The end of what its latest build printed. Empty if it had none'),
})

/** A log may name any page of the site, so it is for those who may publish everywhere or manage the workspace. */
export const getBuildLog = operation({
  input: deploymentIdSchema,
  output: buildLogSchema,
  http: { method: 'GET', path: '/deployments/{deploymentId}/log', summary: "Get the log of a deployment's build" },
  desk: 'query',
  async run(ctx, input): Promise<z.output<typeof buildLogSchema>> {
    const { id } = await getDeployment(ctx, input)
    if (!mayManage(ctx) && !ctx.collections.every((each) => may(ctx, 'publish', each))) {
      throw new Refusal('FORBIDDEN', 'A build log covers the whole site, so ask someone who may publish all of it.')
    }
    const build = await ctx.db.client.build.findFirst({
      where: { deployments: { some: { id } } },
      select: { log: true },
    })
    return { log: build?.log ?? '' }
  },
})
