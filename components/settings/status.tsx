'use client'

import type { ReactNode } from 'react'
import { QueryState } from '@/components/data/query-state'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { Notice } from '@/components/ui/notice'
import { WebhookProblemNotices } from '@/components/webhooks/health'
import type { Preloaded } from '@/lib/api/desk'
import type { HookName, ServerStatus } from '@/lib/editing/workspaces/get-server-status'
import type { WarningStatus } from '@/lib/events/notices/get-warning-status'
import { plural } from '@/lib/platform/words'
import { Fact, Facts } from './facts'
import { SettingsSection } from './settings-section'
import { LastTimeFact, WarningFacts, WarningProblems } from './warning-status'

const TRIGGERS: Record<ServerStatus['trigger'], [string, string]> = {
  ticker: ['The built-in ticker', 'It notices a new schedule within a second.'],
  cron: ['Cron', 'An outside scheduler must call this server every minute.'],
  none: [
    'Nothing on this server',
    'The ticker is off and CRON_SECRET is not set, so only another instance can publish on time.',
  ],
}

const DATABASES: Record<ServerStatus['database']['kind'], [string, string]> = {
  embedded: ['Embedded PostgreSQL', 'It lives in this server’s data folder, and serves one instance.'],
  server: ['PostgreSQL server', 'Any number of instances can share it.'],
}

const HOOKS: Record<HookName, string> = {
  beforeStatusChange: 'Runs before a page changes status, and can hold it back.',
  afterStatusChange: 'Runs after a page has changed status.',
  beforeRead: 'Runs for readers, and can hide a live page from them.',
}

interface StatusProps {
  first?: Preloaded<'getServerStatus'>
  firstWarnings?: Preloaded<'getWarningStatus'>
}

export function Status({ first, firstWarnings }: StatusProps): ReactNode {
  const warnings = useDeskQuery('getWarningStatus', {}, { first: firstWarnings }).data
  const query = useDeskQuery('getServerStatus', {}, { first })
  return (
    <SettingsSection title="Status" description="How this server is doing, and how its operator has set it up.">
      <QueryState query={query}>{(status) => <Report status={status} warnings={warnings} />}</QueryState>
    </SettingsSection>
  )
}

interface ReportProps {
  status: ServerStatus
  warnings?: WarningStatus
}

function Report({ status, warnings }: ReportProps): ReactNode {
  const { scheduler, trigger, lookaheadSeconds, cohortLimit, hooks, hookTimeoutSeconds, singleSignOn, database } =
    status
  const { ok, enabled, message, lastSweepAt } = scheduler
  return (
    <>
      <div className="flex flex-col gap-2">
        <Notice tone={!ok ? 'danger' : enabled ? 'success' : 'warning'}>{message}</Notice>
        {warnings && <WarningProblems status={warnings} />}
        <WebhookProblemNotices />
      </div>
      <Facts title="Scheduler">
        <Fact
          term="Scheduling"
          note={!enabled && 'The config module turns it off. Publishing by hand still works, except on a built site.'}
        >
          {enabled ? 'On' : 'Off'}
        </Fact>
        <LastTimeFact term="Last run" at={lastSweepAt} />
        <Fact term="Started by" note={TRIGGERS[trigger][1]}>
          {TRIGGERS[trigger][0]}
        </Fact>
        <Fact term="Looks ahead">{plural(lookaheadSeconds, 'second')}</Fact>
        <Fact term="Largest cohort" note="The rest of a larger slot follows straight after.">
          {plural(cohortLimit, 'page')} at once
        </Fact>
      </Facts>
      {warnings && <WarningFacts status={warnings} />}
      <Facts title="Hooks">
        {(Object.keys(HOOKS) as HookName[]).map((hook) => (
          <Fact key={hook} term={hook} note={HOOKS[hook]}>
            {hooks.includes(hook) ? 'Loaded' : 'Not set'}
          </Fact>
        ))}
        <Fact term="Time allowed">{plural(hookTimeoutSeconds, 'second')} for each call</Fact>
      </Facts>
      <Facts title="Signing in">
        <Fact term="Single sign-on">{singleSignOn ? 'Set up' : 'Not set up'}</Fact>
      </Facts>
      <Facts title="Database">
        <Fact term="Kind" note={DATABASES[database.kind][1]}>
          {DATABASES[database.kind][0]}
        </Fact>
        <Fact term="Version">{database.version}</Fact>
      </Facts>
    </>
  )
}
