/** A blank name becomes `column_N`, and a repeated one gets `_2`, `_3`, but never a name that another column has. */
export function nameColumns(header: string[], width = header.length): string[] {
  const given = Array.from({ length: width }, (_, index) => header[index]?.trim() ?? '');
  const reserved = new Set(given);
  const used = new Set<string>();
  const lastSuffix = new Map<string, number>();
  return given.map((text, index) => {
    const base = text || `column_${index + 1}`;
    let name = base;
    let suffix = lastSuffix.get(base) ?? 1;
    while (used.has(name) || (name !== text && reserved.has(name))) name = `${base}_${++suffix}`;
    lastSuffix.set(base, suffix);
    used.add(name);
    return name;
  });
}
