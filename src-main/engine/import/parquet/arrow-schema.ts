/** What Arrow's schema says of a column beyond Parquet's own, where a duration is a bare integer. */
export interface ArrowField {
  /** For a duration, how many of its units make a second. */
  perSecond?: number;
  children: ArrowField[];
}

/** The places of members in the tables of Arrow's Message.fbs and Schema.fbs. A union takes two: its tag and its table. */
const slots = { messageHeader: 2, schemaFields: 1, fieldTag: 2, fieldType: 3, fieldChildren: 5, durationUnit: 0 };
const durationTag = 18;
const millisecondUnit = 1;

/** Reads the value of the key `ARROW:schema`: a FlatBuffers message, in base64. Throws a RangeError if it is broken. */
export function arrowFields(encoded: string): ArrowField[] {
  const bytes = Buffer.from(encoded, 'base64');
  const follow = (at: number) => at + bytes.readUInt32LE(at);
  const member = (table: number, slot: number) => {
    const offsets = table - bytes.readInt32LE(table);
    const offset = 4 + 2 * slot < bytes.readUInt16LE(offsets) ? bytes.readUInt16LE(offsets + 4 + 2 * slot) : 0;
    return offset === 0 ? undefined : table + offset;
  };
  let countFields = 0;
  const fieldsAt = (at: number | undefined): ArrowField[] => {
    if (at === undefined) return [];
    const list = follow(at);
    const length = bytes.readUInt32LE(list);
    if ((countFields += length) > bytes.length) throw new RangeError('The schema lists more fields than it holds.');
    return Array.from({ length }, (_, index) => {
      const field = follow(list + 4 + 4 * index);
      const [tag, type] = [member(field, slots.fieldTag), member(field, slots.fieldType)];
      const children = fieldsAt(member(field, slots.fieldChildren));
      if (!tag || !type || bytes[tag] !== durationTag) return { children };
      const unit = member(follow(type), slots.durationUnit);
      return { children, perSecond: 1000 ** ((unit ? bytes.readUInt16LE(unit) : millisecondUnit) & 3) };
    });
  };
  // The message follows its length, which since Arrow 0.15 follows four bytes of 0xff.
  const header = member(follow(bytes.readInt32LE(0) === -1 ? 8 : 4), slots.messageHeader);
  return header ? fieldsAt(member(follow(header), slots.schemaFields)) : [];
}
