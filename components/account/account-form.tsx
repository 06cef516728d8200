'use client'

import { unstable_rethrow } from 'next/navigation'
import { startTransition, useActionState, type ReactNode, type SubmitEvent } from 'react'
import { UNREACHABLE, type ActionResult } from '@/components/data/failure'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'

/** A form's last result, or null before it is submitted. A success redirects, so only failures are seen. */
export type FormState = ActionResult<never> | null

export type FormAction = (previous: FormState, form: FormData) => Promise<FormState>

interface AccountFormProps {
  action: FormAction
  submitLabel: string
  children: ReactNode
}

/** A form outside any workspace. It works before its script has loaded, as a password manager may need it to. */
export function AccountForm({ action, submitLabel, children }: AccountFormProps): ReactNode {
  // Only the server's own action can be posted without script, and it throws if the server is out of reach.
  const [postedState, post] = useActionState(action, null)
  const [state, dispatch, pending] = useActionState(
    (previous: FormState, form: FormData) => action(previous, form).catch(unreachable),
    postedState,
  )

  // Left to itself, React would empty the fields after a refusal.
  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault()
    const form = new FormData(event.currentTarget)
    startTransition(() => dispatch(form))
  }

  return (
    <form
      action={post}
      onSubmit={submit}
      className="flex flex-col gap-4 [&_button]:h-10 [&_input:not([type=checkbox])]:h-10"
    >
      {children}
      {state && !state.ok && !pending && <Notice tone="danger">{state.error.message}</Notice>}
      <Button type="submit" variant="primary" size="lg" pending={pending} className="mt-1">
        {submitLabel}
      </Button>
    </form>
  )
}

function unreachable(error: unknown): FormState {
  // A success is thrown too, as a redirect.
  unstable_rethrow(error)
  return { ok: false, error: UNREACHABLE }
}
