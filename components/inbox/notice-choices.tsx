'use client'

import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { QueryState } from '@/components/data/query-state'
import { useAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { SettingsSection } from '@/components/settings/settings-section'
import { SettingsTable } from '@/components/settings/settings-table'
import { Checkbox } from '@/components/ui/checkbox'
import { Notice } from '@/components/ui/notice'
import { Cell, HeadCell, Row } from '@/components/ui/table'
import type { Preloaded } from '@/lib/api/desk'
import type { Channels } from '@/lib/events/notices/choices'
import { NOTICE_KINDS, type NoticeKind } from '@/lib/events/notices/kinds'
import { NOTICE_LOOKS } from './kinds'

interface NoticeChoicesProps {
  email: string
  first?: Preloaded<'getNoticeChoices'>
}

const CHANNELS = [
  ['inApp', 'In the app'],
  ['mail', 'By mail'],
] as const

export function NoticeChoices({ email, first }: NoticeChoicesProps): ReactNode {
  const { name } = useDesk().workspace
  const query = useDeskQuery('getNoticeChoices', {}, { first })
  const head = (
    <>
      <HeadCell>Notice</HeadCell>
      {CHANNELS.map(([channel, label]) => (
        <HeadCell key={channel} className="w-21 text-center whitespace-nowrap md:w-28">
          {label}
        </HeadCell>
      ))}
    </>
  )

  return (
    <SettingsSection
      title="Notifications"
      description={`What you are told in ${name}. A schedule or a release is yours if you made it or last authorized it, in person or by a token.`}
    >
      <QueryState query={query}>
        {({ kinds, sendsMail }) => (
          <>
            {!sendsMail && (
              <Notice tone="warning" title="This server sends no mail">
                Until its operator sets mail up, notices reach you only in the app.
              </Notice>
            )}
            <SettingsTable label="Notifications" head={head}>
              {NOTICE_KINDS.map((kind) => (
                <Row key={kind}>
                  <Cell className="py-2.5">
                    <span className="font-medium">{NOTICE_LOOKS[kind].label}</span>
                    <span className="block text-xs text-faint">{NOTICE_LOOKS[kind].when}</span>
                  </Cell>
                  {CHANNELS.map(([channel, label]) => (
                    <Cell key={channel}>
                      <Choice kind={kind} channel={channel} label={label} saved={kinds[kind][channel]} />
                    </Cell>
                  ))}
                </Row>
              ))}
            </SettingsTable>
            {sendsMail && (
              <p className="wrap-anywhere text-muted">
                Mail goes to <span className="font-medium text-ink">{email}</span>, with times in the zone that you last
                used the desk in.
              </p>
            )}
          </>
        )}
      </QueryState>
    </SettingsSection>
  )
}

interface ChoiceProps {
  kind: NoticeKind
  channel: keyof Channels
  label: string
  saved: boolean
}

/** Saves at once, and shows what was asked for until the server has answered. */
function Choice({ kind, channel, label, saved }: ChoiceProps): ReactNode {
  const [asked, setAsked] = useState<boolean | null>(null)
  const save = useAction('chooseNotices', { success: 'Saved', overlap: true })

  function change(wanted: boolean): void {
    setAsked(wanted)
    save.mutate({ kinds: { [kind]: { [channel]: wanted } } }, { onSettled: () => setAsked(null) })
  }
  return (
    <Checkbox
      aria-label={`${NOTICE_LOOKS[kind].label}: ${label.toLowerCase()}`}
      checked={asked ?? saved}
      onChange={(event) => change(event.target.checked)}
      className="mx-auto p-2"
    />
  )
}
