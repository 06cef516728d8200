interface Asker {
  type: string
  name: string
}

/** A request, as far as its wording needs. The command line shares this file, so it imports nothing. */
interface Request {
  removes: boolean
  approval: {
    textRequestedBy: Asker
    textAcceptedBy: { name: string } | null
    timeRequestedBy: Asker
    oneRequester: boolean
  } | null
}

export const OWN_REQUEST = 'You asked for this, so someone else must approve it.'

/** What a second person accepts beside the time. */
export function subjectOf({ removes }: Pick<Request, 'removes'>): string {
  return removes ? 'the takedown' : 'the text'
}

/** Whether a request's text and time need separate approvals: different people asked for them, or the text is accepted. */
export function isSplit({ approval }: Request): boolean {
  return approval !== null && (approval.textAcceptedBy !== null || !approval.oneRequester)
}

/** Names the person behind an actor. A token or a pipeline counts as whoever made it. */
function personOf({ type, name }: Asker): string {
  return type === 'token' || type === 'ci' ? `the owner of “${name}”` : name
}

/** Says which part of a request still needs approval, and from whom. Null for a schedule that is no request. */
export function whatWaits(request: Request): string | null {
  if (!request.approval) return null
  const { textRequestedBy: asker, textAcceptedBy: reader, timeRequestedBy: mover, oneRequester } = request.approval
  const subject = subjectOf(request)
  if (reader)
    return `${reader.name} has accepted ${subject}. Someone other than ${personOf(mover)} must accept the time.`
  if (oneRequester) return `${mover.name} asked for a second person’s approval.`
  return `Someone other than ${personOf(asker)} must accept ${subject}, and someone other than ${personOf(mover)} the time.`
}

/** Tells whoever asked for a request why they cannot approve it. */
export function whyNotOwn(request: Request): string {
  const subject = subjectOf(request)
  if (request.approval?.textAcceptedBy) return 'You asked for this time, so someone else must accept it.'
  return isSplit(request)
    ? `You asked for ${subject}, so someone else must accept it first. After that you can accept the time.`
    : OWN_REQUEST
}
