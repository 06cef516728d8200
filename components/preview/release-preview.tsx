import { Telescope } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { buttonStyle } from '@/components/ui/button-style'
import type { ReleaseSummary } from '@/lib/publishing/releases/release-view'
import { momentOfRelease, previewRoot } from '@/lib/reading/preview/addresses'

/** Preview and Share. A release that is out has neither, since the site itself shows it. */
export function ReleasePreviewButtons({ release }: { release: ReleaseSummary }): ReactNode {
  const { workspace } = useDesk()
  if (release.state === 'live') return null
  return (
    <a href={previewRoot(workspace.slug, momentOfRelease(release.id))} target="_blank" className={buttonStyle({})}>
      <Telescope />
      Preview
    </a>
  )
}
