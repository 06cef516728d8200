'use client'

import { KeyRound, Plus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { QueryState } from '@/components/data/query-state'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { describeRole } from '@/components/team/describe-role'
import { useHasPassed } from '@/components/time/clock'
import { Instant } from '@/components/time/instant'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Notice } from '@/components/ui/notice'
import { Pager } from '@/components/ui/pager'
import { Cell, Row } from '@/components/ui/table'
import type { Preloaded } from '@/lib/api/desk'
import { mayManage } from '@/lib/identity/access/permissions'
import type { TokenView } from '@/lib/identity/accounts/list-tokens'
import { plural } from '@/lib/platform/words'
import { CredentialLine, RevokeDialog } from './credential'
import { SettingsSection } from './settings-section'
import { actionsHead, SettingsTable } from './settings-table'
import { NewTokenDialog } from './token-dialogs'

export function Tokens({ first }: { first?: Preloaded<'listTokens'> }): ReactNode {
  const desk = useDesk()
  const [cursor, setCursor] = useState<string | null>(null)
  const query = useDeskQuery('listTokens', { limit: 50, cursor: cursor ?? undefined }, { first })
  const [open, setOpen] = useState<'new' | TokenView | null>(null)
  const close = (): void => setOpen(null)
  function showFirstPage(): void {
    setCursor(null)
    close()
  }
  const whose = mayManage(desk) ? 'You see every member’s.' : 'These are yours.'
  return (
    <SettingsSection
      title="API tokens"
      description={
        <>
          A token lets a program use{' '}
          <a href="/reference" className="link">
            the API
          </a>
          , with no more than its owner holds. {whose}
        </>
      }
      actions={
        <Button variant="primary" onClick={() => setOpen('new')}>
          <Plus />
          New token
        </Button>
      }
    >
      <QueryState query={query}>
        {(page) =>
          page.total === 0 ? (
            <EmptyState icon={KeyRound} title="No tokens yet">
              Make one for each script or pipeline, so that each can be revoked by itself.
            </EmptyState>
          ) : (
            <div>
              <SettingsTable
                label="API tokens"
                head={actionsHead('Token', 'w-24 md:w-26')}
                busy={query.isPlaceholderData}
              >
                {page.items.map((token) => (
                  <TokenRow key={token.id} token={token} onRevoke={() => setOpen(token)} />
                ))}
              </SettingsTable>
              <Pager page={page} noun="token" cursor={cursor} onCursor={setCursor} />
            </div>
          )
        }
      </QueryState>
      {open === 'new' && <NewTokenDialog onDone={() => setCursor(null)} onClose={close} />}
      {open && open !== 'new' && (
        <RevokeDialog
          kind="Token"
          name={open.name}
          siteWide={open.siteWide}
          action="revokeToken"
          input={{ tokenId: open.id }}
          onSuccess={showFirstPage}
          onClose={close}
        >
          <RevokedWithToken {...open.made} />
        </RevokeDialog>
      )}
    </SettingsSection>
  )
}

function TokenRow({ token, onRevoke }: { token: TokenView; onRevoke: () => void }): ReactNode {
  const { collections } = useDesk()
  const { name, abilities, siteWide, expiresAt } = token
  return (
    <Row>
      <Cell className="py-2.5">
        <p className="truncate font-medium">
          <bdi>{name}</bdi>
        </p>
        <p className="wrap-anywhere text-muted">
          {siteWide
            ? 'All that its owner holds, in every workspace.'
            : describeRole(abilities, collections) || 'Nothing.'}
        </p>
        <CredentialLine {...token} />
        {expiresAt && <Expiry at={expiresAt} />}
      </Cell>
      <Cell className="text-right">
        <Button size="sm" aria-label={`Revoke ${name}`} onClick={onRevoke}>
          Revoke
        </Button>
      </Cell>
    </Row>
  )
}

function RevokedWithToken({ tokens, ciTrusts, webhooks }: TokenView['made']): ReactNode {
  const made = Object.entries({ token: tokens, 'CI trust': ciTrusts, webhook: webhooks })
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => plural(count, noun))
  if (made.length === 0) return <p className="text-muted">Any invitation or link that it made stops working too.</p>
  return (
    <Notice tone="warning" title={`It made ${new Intl.ListFormat('en-GB').format(made)}`}>
      All that it made stops working too, invitations and links included
      {tokens > 0 && ', and so does all that its tokens made'}.
    </Notice>
  )
}

function Expiry({ at }: { at: string }): ReactNode {
  const expired = useHasPassed(at)
  return (
    <p className={expired ? 'text-xs font-medium text-danger' : 'text-xs text-faint'}>
      {expired ? 'Expired' : 'Expires'} on <Instant at={at} />.
    </p>
  )
}
