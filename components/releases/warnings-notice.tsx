import type { ReactNode } from 'react'
import { Notice } from '@/components/ui/notice'
import { plural } from '@/lib/platform/words'
import type { CheckedRelease } from './use-release'

/** Reminds whoever is about to send a release out of the problems that do not stop it. */
export function WarningsNotice({ release: { readiness } }: { release: CheckedRelease }): ReactNode {
  if (!readiness?.warned) return null
  return (
    <Notice>
      {plural(readiness.warned, 'page has', 'pages have')} a warning, which does not stop the release. The Warnings tab
      says what it is.
    </Notice>
  )
}
