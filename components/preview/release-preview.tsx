import { Share2, Telescope } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useRunAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { Button } from '@/components/ui/button'
import { buttonStyle } from '@/components/ui/button-style'
import { Notice } from '@/components/ui/notice'
import type { ReleaseSummary } from '@/lib/publishing/releases/release-view'
import { momentOfRelease, previewRoot } from '@/lib/reading/preview/addresses'
import { mayHandleLinks } from '@/lib/reading/preview/may-share'
import { LinkDialog } from './link-dialog'

/** Preview and Share. A release that is out has neither, since the site itself shows it. */
export function ReleasePreviewButtons({ release }: { release: ReleaseSummary }): ReactNode {
  const desk = useDesk()
  const [sharing, setSharing] = useState(false)
  if (release.state === 'live') return null
  return (
    <>
      <a href={previewRoot(desk.workspace.slug, momentOfRelease(release.id))} target="_blank" className={buttonStyle()}>
        <Telescope />
        Preview
      </a>
      {desk.collections.some((collection) => mayHandleLinks(desk, collection)) && (
        <Button onClick={() => setSharing(true)}>
          <Share2 />
          Share
        </Button>
      )}
      {sharing && <ShareReleaseDialog release={release} onClose={() => setSharing(false)} />}
    </>
  )
}

function ShareReleaseDialog({ release, onClose }: { release: ReleaseSummary; onClose: () => void }): ReactNode {
  const releaseId = release.id
  const run = useRunAction()
  const query = useDeskQuery('listReleaseShareLinks', { releaseId })
  return (
    <LinkDialog
      title="Share this release"
      description="Whoever has the link sees the release’s name and browses its pages on the live site, without signing in. They do not see when it goes out, or anything else that is scheduled."
      obstacle={release.actions.edit?.unavailable}
      create={(terms) => run('createReleaseShareLink', { releaseId, ...terms })}
      links={{ noun: 'release', query, revoke: (linkId) => run('revokeReleaseShareLink', { releaseId, linkId }) }}
      notice={
        <Notice>
          The link follows the release, so it also shows what is added or saved in it later. A page that was written
          over an earlier change has that change’s text in it.
        </Notice>
      }
      onClose={onClose}
    />
  )
}
