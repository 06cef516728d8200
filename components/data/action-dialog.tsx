import type { ComponentProps, ReactNode } from 'react'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import type { ActionName, InputOf, OutputOf } from '@/lib/api/desk'
import { useAction, type ActionOptions } from './use-action'

export type ActionDialogProps<Name extends ActionName> = { action: Name; input: InputOf<Name> } & Pick<
  ActionOptions<InputOf<Name>, OutputOf<Name>>,
  'success' | 'onSuccess'
> &
  Omit<ComponentProps<typeof ConfirmDialog>, 'error' | 'onConfirm'>

/** A `ConfirmDialog` that runs one operation. A success closes it, unless `onSuccess` says what follows instead. */
export function ActionDialog<Name extends ActionName>(props: ActionDialogProps<Name>): ReactNode {
  const { action, input, success, onSuccess = () => props.onClose(), pending, ...dialog } = props
  const { isPending, error, mutate } = useAction(action, { inlineError: true, success, onSuccess })
  return <ConfirmDialog {...dialog} pending={isPending || pending} error={error} onConfirm={() => mutate(input)} />
}
