import type { Context } from '@/lib/identity/access/context'
import { correctionExamples } from './corrections'
import { deliverableExamples } from './deliverables'
import { deploymentExamples } from './deployments'
import { documentExamples } from './documents'
import type { Example, Input } from './example'
import type { Fixture } from './fixture'
import { importExamples } from './imports'
import { memberExamples } from './members'
import { noticeExamples } from './notices'
import { previewExamples } from './previews'
import { releaseExamples } from './releases'
import { scheduleExamples } from './schedules'
import { selectionExamples } from './selections'
import { takedownExamples } from './takedowns'
import { tokenExamples } from './tokens'
import { webhookExamples } from './webhooks'
import { workspaceExamples } from './workspaces'

/** One example for each operation, by its name. Each group of lib/api/operations.ts has a file here. */
export function examplesOn(fixture: Fixture): Record<string, Example> {
  return {
    ...documentExamples(fixture),
    ...scheduleExamples(fixture),
    ...releaseExamples(fixture),
    ...takedownExamples(fixture),
    ...correctionExamples(fixture),
    ...selectionExamples(fixture),
    ...deploymentExamples(fixture),
    ...previewExamples(fixture),
    ...noticeExamples(fixture),
    ...deliverableExamples(fixture),
    ...importExamples(fixture),
    ...workspaceExamples(fixture),
    ...memberExamples(fixture),
    ...tokenExamples(fixture),
    ...webhookExamples(fixture),
  }
}

/** Readies the fixture for an example, and gives its whole input. */
export async function prepareInput(
  { prepare, input }: Pick<Example, 'prepare' | 'input'>,
  by: Context,
): Promise<Input> {
  return { ...input, ...(await prepare?.(by)) }
}
