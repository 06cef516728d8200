import type { Metadata } from 'next'
import { createLoader } from 'nuqs/server'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, type ScreenProps } from '@/app/desk'
import { FILTERS, historyInput, slotsInput } from '@/components/deploy/filters'
import { History } from '@/components/deploy/history'
import { LiveSite } from '@/components/deploy/live-site'
import { PauseButton } from '@/components/deploy/pause-button'
import { ScheduledList } from '@/components/deploy/scheduled-list'
import { PageBody, PageHeader } from '@/components/ui/page-layout'
import { builtSiteOf } from '@/lib/platform/config/config'

export const metadata: Metadata = { title: 'Deploy' }

const loadFilters = createLoader(FILTERS)

export default async function DeployPage({ params, searchParams }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  const filters = await loadFilters(searchParams)
  const [ctx, last, slots, takedowns, history] = await Promise.all([
    enterDeskPage(ws),
    preload(ws, 'lastDeployment', {}),
    preload(ws, 'listSlots', slotsInput(filters, 'publish')),
    preload(ws, 'listSlots', slotsInput(filters, 'unpublish')),
    preload(ws, 'listDeployments', historyInput(filters)),
  ])
  return (
    <>
      <PageHeader title="Deploy" actions={<PauseButton />} />
      <PageBody>
        <LiveSite address={builtSiteOf(ctx)?.url ?? `${ctx.settings.url}/site/${ctx.workspace.slug}`} firstLast={last}>
          <ScheduledList kind="publish" first={slots} />
          <ScheduledList kind="unpublish" first={takedowns} />
        </LiveSite>
      </PageBody>
      <History first={history} />
    </>
  )
}
