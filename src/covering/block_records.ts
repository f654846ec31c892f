// When one cell of a row changes, the row's tuple changes in every block that has that column. To
// make that walk quick, each column has one flat array with a record for each such block:
//
//     [first tuple, own stride, other column, its stride, other column, its stride, …]
//
// A column's stride is how much the tuple's number grows when its level grows by one. So a row's
// tuple is the first tuple plus, for each column, its level times its stride.
import type { TupleSpace } from "./tuple_space.ts";

// Positions within a record.
export const FIRST_TUPLE = 0;
export const OWN_STRIDE = 1;
export const OTHER_COLUMNS = 2;

/** For each column, the records of its blocks, of `2 * width` numbers each. Padding has none. */
export function blockRecordsByColumn(space: TupleSpace): Int32Array[] {
  const { blockCount, blockColumns, width, sizes, firstTuple, paddingColumn } = space;
  const lengths = new Int32Array(sizes.length);
  for (let at = 0; at < blockCount * width; at++) {
    if (blockColumns[at] !== paddingColumn) lengths[blockColumns[at]] += 2 * width;
  }
  const recordsByColumn = Array.from(lengths, (length) => new Int32Array(length));

  const filled = new Int32Array(sizes.length);
  const strides = new Int32Array(width);
  for (let block = 0; block < blockCount; block++) {
    const first = block * width;
    let stride = 1;
    for (let position = width - 1; position >= 0; position--) {
      strides[position] = stride;
      stride *= sizes[blockColumns[first + position]];
    }
    for (let own = 0; own < width; own++) {
      const column = blockColumns[first + own];
      if (column === paddingColumn) continue;
      const records = recordsByColumn[column];
      let end = filled[column];
      records[end] = firstTuple[block];
      records[end + 1] = strides[own];
      end += 2;
      for (let other = 0; other < width; other++) {
        if (other === own) continue;
        records[end] = blockColumns[first + other];
        records[end + 1] = strides[other];
        end += 2;
      }
      filled[column] = end;
    }
  }
  return recordsByColumn;
}
