'use client'

import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { QueryState } from '@/components/data/query-state'
import { ReleasePreviewButtons } from '@/components/preview/release-preview'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-layout'
import type { Preloaded } from '@/lib/api/desk'
import { releasesHref } from './addresses'
import { ItemList } from './item-list'
import { ReadinessBand } from './readiness-band'
import { ReleaseBadge, ReleaseIcon } from './release-badge'
import { NextStep, ReleaseMenu } from './release-controls'
import { ReleaseDialog, type DialogName } from './release-dialog'
import { ReleaseNotices } from './release-notices'
import { ReleaseOverview } from './release-overview'
import { useRelease } from './use-release'

interface ReleaseScreenProps {
  first: Preloaded<'getReleaseSummary'>
  firstItems?: Preloaded<'listReleaseItems'>
}

export function ReleaseScreen({ first, firstItems }: ReleaseScreenProps): ReactNode {
  const parent = { label: 'Releases', href: releasesHref(useDesk().workspace.slug) }
  const { release, summary, check } = useRelease(first)
  const [dialog, setDialog] = useState<DialogName | null>(null)
  const controls = { release, onOpen: setDialog }

  if (summary.error?.code === 'NOT_FOUND') {
    return (
      <>
        <PageHeader title={release.name} parent={parent} />
        <EmptyState
          icon={ReleaseIcon}
          title="This release is gone"
          action={<ButtonLink href={parent.href}>All releases</ButtonLink>}
        >
          It has been deleted, or none of its pages is yours to edit any more.
        </EmptyState>
      </>
    )
  }
  return (
    <>
      <PageHeader
        title={release.name}
        parent={parent}
        actions={
          <>
            {/* Without their icons, all of the buttons fit on one line of a phone. */}
            <div className="contents max-sm:[&_svg]:hidden">
              {release.itemCount > 0 && <ReleasePreviewButtons release={release} />}
            </div>
            <NextStep {...controls} />
            <ReleaseMenu {...controls} />
          </>
        }
      >
        <ReleaseBadge release={release} />
      </PageHeader>
      <QueryState query={summary}>
        {() => (
          <>
            <div className="flex flex-col gap-4 px-4 pt-5 pb-3 md:px-6">
              <ReleaseOverview release={release} />
              <ReleaseNotices release={release} />
              <ReadinessBand {...controls} check={check} />
            </div>
            <ItemList release={release} first={firstItems} onAdd={() => setDialog('add')} />
          </>
        )}
      </QueryState>
      {dialog && <ReleaseDialog name={dialog} release={release} onClose={() => setDialog(null)} />}
    </>
  )
}
