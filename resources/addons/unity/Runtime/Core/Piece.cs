using System.Collections.Generic;
using System.Linq;

namespace Ragsmith.Core
{
    /// <summary>One of the pieces into which a character's skin has parted.</summary>
    sealed class Piece
    {
        /// <summary>For each bone: itself, or for one of another piece, the bone of this one at the cut.</summary>
        public int[] Carriers;

        /// <summary>For each bone: the move in the world from where it is now to where it rides its carrier.</summary>
        public Frame[] Moves;

        public bool Owns(int bone) => bone >= 0 && Carriers[bone] == bone;

        /// <summary>
        /// The corners of each piece's triangles, which are those where its bones have most of the weight. Each vertex
        /// has four of `bones` and of `weights`.
        /// </summary>
        public static List<int>[] Split(Piece[] pieces, int[] corners, int[] bones, float[] weights)
        {
            var split = pieces.Select(piece => new List<int>()).ToArray();
            for (int first = 0; first < corners.Length; first += 3)
            {
                int best = 0;
                float most = 0;
                for (int piece = 0; piece < pieces.Length; piece++)
                {
                    float total = 0;
                    for (int corner = first; corner < first + 3; corner++)
                        for (int slot = 4 * corners[corner]; slot < 4 * corners[corner] + 4; slot++)
                            if (pieces[piece].Owns(bones[slot])) total += weights[slot];
                    if (total <= most) continue;
                    best = piece;
                    most = total;
                }
                for (int corner = first; corner < first + 3; corner++) split[best].Add(corners[corner]);
            }
            return split;
        }
    }
}
