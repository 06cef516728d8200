/** An instant, or a time on the clocks of an IANA zone. `backdate` admits one that has passed. */
export type Time<Field extends string = 'publishAt'> = (
  (Record<Field, string | Date> & { timeZone?: string }) | { wallTime: string; timeZone: string }
) & { backdate?: boolean }

/** A call's input, with its time fields held to the combinations that the API takes. */
export type Timed<Input, Field extends string = 'publishAt'> = Omit<
  Input,
  Field | 'wallTime' | 'timeZone' | 'backdate'
> &
  Time<Field>
