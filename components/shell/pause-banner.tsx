import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { Instant } from '@/components/time/instant'
import { ButtonLink } from '@/components/ui/button'
import { BAND_STYLE, Notice } from '@/components/ui/notice'
import { STATES } from '@/components/ui/state-badge'
import type { DeskStatus } from '@/lib/api/desk-status'
import { plural } from '@/lib/platform/words'

/** Says why publishing is paused, and counts the waiting schedules that the viewer may see. */
export function PauseBanner({ status: { pause, pauseBlocker } }: { status: DeskStatus }): ReactNode {
  const root = `/w/${useDesk().workspace.slug}`
  const here = usePathname()
  const { cause, pausedBy, pausedAt, waiting, due } = pause
  if (!pausedBy || !pausedAt) return null

  const link = (screen: string, label: string): ReactNode =>
    here !== `${root}/${screen}` && (
      <ButtonLink size="sm" href={`${root}/${screen}`}>
        {label}
      </ButtonLink>
    )
  const links = [
    waiting > 0 && link('queue', 'Open the queue'),
    !pauseBlocker && link('deployments', 'Resume in Deploy'),
  ]
  const past =
    due === waiting ? `, past ${due === 1 ? 'its' : 'their'} time` : `, ${due.toLocaleString('en')} of them past due`
  return (
    <Notice
      tone={STATES.paused.tone}
      icon={STATES.paused.icon}
      title="Publishing is paused"
      actions={
        links.some(Boolean) && (
          <>
            {links[0]}
            {links[1]}
          </>
        )
      }
      className={BAND_STYLE}
    >
      {cause === 'restored' ? (
        'A backup was restored'
      ) : (
        <>
          <bdi>{pausedBy.name}</bdi> paused it
        </>
      )}{' '}
      on <Instant at={pausedAt} />.{' '}
      {waiting > 0
        ? `${plural(waiting, 'schedule is', 'schedules are')} waiting${due > 0 ? past : ''}.`
        : 'Nothing that is scheduled goes out until someone resumes.'}
    </Notice>
  )
}
