import type { Action } from '@/components/data/failure'
import type { CreateShareLinkInput, NewShareLink } from '@/lib/reading/preview/create-share-link'
import type { RevokeShareLinkInput } from '@/lib/reading/preview/revoke-share-link'
import type { ShareLinkView } from '@/lib/reading/preview/share-link-view'

export interface ShareActions {
  create: Action<CreateShareLinkInput, NewShareLink>
  revoke: Action<RevokeShareLinkInput, ShareLinkView>
}
