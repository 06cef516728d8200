import { stripImageTask } from '@/lib/content/images/strip-metadata'
import { absoluteAddressesTask, renderBodyTask } from '@/lib/content/markdown/render-tasks'
import { serveTasks } from '@/lib/platform/threads/serve-tasks'

/** The program of the pool's threads, with every task. bin/launcher/build.ts bundles it. */
export default serveTasks(() => [renderBodyTask, absoluteAddressesTask, stripImageTask])
