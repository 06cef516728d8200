import type { ComponentProps, ReactNode } from 'react'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import type { ActionName, InputOf, OutputOf } from '@/lib/api/desk'
import { useAction, type ActionOptions } from './use-action'

type ActionDialogProps<Name extends ActionName> = { action: Name; input: InputOf<Name> } & Pick<
  ActionOptions<InputOf<Name>, OutputOf<Name>>,
  'success' | 'onSuccess'
> &
  Omit<ComponentProps<typeof ConfirmDialog>, 'pending' | 'error' | 'onConfirm'>

/** A `ConfirmDialog` that runs one operation. A success closes it, unless `onSuccess` says what follows instead. */
export function ActionDialog<Name extends ActionName>(props: ActionDialogProps<Name>): ReactNode {
  const { action, input, success, onSuccess = () => props.onClose(), ...dialog } = props
  const { isPending, error, mutate } = useAction(action, { inlineError: true, success, onSuccess })
  return <ConfirmDialog {...dialog} pending={isPending} error={error} onConfirm={() => mutate(input)} />
}
