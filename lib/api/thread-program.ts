import { stripImageTask } from '@/lib/content/images/strip-metadata'
import { commentedImagesTask } from '@/lib/content/images/commented-images'
import { linksTask } from '@/lib/content/links/page-addresses'
import { absoluteAddressesTask, omissionsTask, renderBodyTask } from '@/lib/content/markdown/render-tasks'
import { serveTasks } from '@/lib/platform/threads/serve-tasks'

/** The program of the pool's threads, with every task. bin/launcher/build.ts bundles it. */
export default serveTasks(
  () => [renderBodyTask, absoluteAddressesTask, stripImageTask, commentedImagesTask, omissionsTask, linksTask],
  async () => Object.values(await import('@/lib/content/diff/diff-tasks')),
  async () => [(await import('./rest/answer-call')).restCall.task, (await import('./desk')).deskCall.task],
  async () => [(await import('./mcp/serve-mcp')).mcpCall.task],
)
