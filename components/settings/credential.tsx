import type { ReactNode } from 'react'
import { ActionDialog, type ActionDialogProps } from '@/components/data/action-dialog'
import { useDesk } from '@/components/data/desk'
import { Instant } from '@/components/time/instant'
import type { ActionName } from '@/lib/api/desk'
import type { TokenView } from '@/lib/identity/accounts/list-tokens'
import { quoted } from '@/lib/platform/words'

/** Who made a token or a CI trust, and when it was last used. */
export function CredentialLine({
  owner,
  makerToken,
  createdAt,
  lastUsedAt,
}: Pick<TokenView, 'owner' | 'makerToken' | 'createdAt' | 'lastUsedAt'>): ReactNode {
  const { viewer } = useDesk()
  return (
    <p className="text-xs wrap-anywhere text-faint">
      Made by <bdi>{owner.id === viewer.id ? 'you' : owner.name}</bdi> on <Instant at={createdAt} />.{' '}
      <MakerTokenLine token={makerToken} did="It was made with" />
      {lastUsedAt ? (
        <>
          Last used <Instant at={lastUsedAt} />.
        </>
      ) : (
        'Never used.'
      )}
    </p>
  )
}

/** Names the token that made a credential or a webhook, which stops working when that token is revoked. */
export function MakerTokenLine({ token, did }: { token: TokenView['makerToken']; did: string }): ReactNode {
  return (
    token && (
      <span className={token.id ? undefined : 'text-warning'}>
        {did} the token <bdi>{quoted(token.name)}</bdi>, {token.id ? 'and ends with it' : 'which has been revoked'}
        .{' '}
      </span>
    )
  )
}

type RevokeDialogProps<Name extends ActionName> = Omit<ActionDialogProps<Name>, 'title' | 'confirmLabel'> & {
  kind: 'Token' | 'Trust'
  name: string
  siteWide?: boolean
}

/** Asks before a token or a CI trust is revoked. `children` say what else stops working. */
export function RevokeDialog<Name extends ActionName>(props: RevokeDialogProps<Name>): ReactNode {
  const { kind, name, siteWide, ...dialog } = props
  return (
    <ActionDialog
      {...dialog}
      title={`Revoke ${quoted(name)}?`}
      description={`Whatever uses it stops working at once${siteWide ? ', in every workspace' : ''}. What it has scheduled still goes out.`}
      confirmLabel={`Revoke ${kind.toLowerCase()}`}
      destructive
      success={`${kind} revoked`}
    />
  )
}
