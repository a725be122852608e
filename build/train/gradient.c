/* The gradient of the network's loss over a batch of positions, in floating point.
 * Only about 50 of the 1840 inputs are on, which dense matrix products cannot use. */
#include <math.h>
#include <string.h>

#include "../../game/ai/search/core/weights.h"

typedef struct {
    float narrow[NARROW][WIDTH], policy[MOVE_OUTPUTS][WIDTH];
    float narrow_bias[NARROW], policy_bias[MOVE_OUTPUTS], value[NARROW], value_bias[16];
} FloatHead;

typedef struct {
    float rows[INPUTS][WIDTH];
    FloatHead heads[2];
} Model;

typedef struct {
    Bits first, second;
    double chance;        /* of the side to move; negative if the value is not to be learned */
    uint8_t policy[PEGS]; /* the target, in proportion */
} Sample;

static const float POLICY_SHARE = 0.25f, DECAY = 0.03f;

INLINE float clip(float x) { return x < 0 ? 0 : x > 1 ? 1 : x; }

/* Left to itself, GCC vectorises across the rows instead of along them, at half the speed. */
typedef float Lanes __attribute__((vector_size(64), aligned(4), may_alias));
enum { LANES = sizeof(Lanes) / sizeof(float) };

INLINE float dot(const float *a, const float *b) {
    Lanes sums = {0};
    for (int i = 0; i < WIDTH; i += LANES)
        sums += *(const Lanes *)(a + i) * *(const Lanes *)(b + i);
    float sum = 0;
    for (int i = 0; i < LANES; i++) sum += sums[i];
    return sum;
}

INLINE void add_scaled(float *restrict to, const float *restrict from, float factor) {
    for (int i = 0; i < WIDTH; i += LANES)
        *(Lanes *)(to + i) += factor * *(const Lanes *)(from + i);
}

/* One of the 8 images of a set of cells: mirrored left to right, front to back, and diagonally. */
static Bits image(Bits cells, int symmetry) {
    static const struct {
        int flag, distance;
        Bits lower;
    } swaps[] = {
        {1, 1, 0x5555}, {1, 2, 0x3333}, {2, 4, 0x0F0F},
        {2, 8, 0x00FF}, {4, 3, 0x0A0A}, {4, 6, 0x00CC},
    };
    for (int i = 0; i < 6; i++) {
        Bits differ = (cells ^ cells >> swaps[i].distance) & swaps[i].lower * PEG_A1;
        if (symmetry & swaps[i].flag) cells ^= differ | differ << swaps[i].distance;
    }
    return cells;
}

/* Each loss adds to its head's gradient and to `upstream`, the gradient of the first layer's units. */
static float value_loss(const FloatHead *head, FloatHead *grad, const float *units, float chance,
                        float *upstream) {
    float narrow[NARROW], odds = head->value_bias[0];
    for (int i = 0; i < NARROW; i++) narrow[i] = dot(head->narrow[i], units) + head->narrow_bias[i];
    for (int i = 0; i < NARROW; i++) odds += head->value[i] * clip(narrow[i]);
    float error = 1 / (1 + expf(-odds)) - chance;
    grad->value_bias[0] += error;
    for (int i = 0; i < NARROW; i++) grad->value[i] += error * clip(narrow[i]);
    Bits unclipped = 0;
    for (int i = 0; i < NARROW; i++) unclipped |= (Bits)(narrow[i] > 0 && narrow[i] < 1) << i;
    while (unclipped) {
        int i = take(&unclipped);
        grad->narrow_bias[i] += error * head->value[i];
        add_scaled(grad->narrow[i], units, error * head->value[i]);
        add_scaled(upstream, head->narrow[i], error * head->value[i]);
    }
    return error * error;
}

static float policy_loss(const FloatHead *head, FloatHead *grad, const float *units,
                         const Position *p, const float *target, float *upstream) {
    Attacks attacks = attacks_of(p);
    int outputs[PEGS], n = 0;
    float odds[PEGS], total = 0, loss = 0;
    for (Bits moves = safe_moves(p); moves; n++) {
        int output = outputs[n] = move_output(attacks, take(&moves));
        total += odds[n] = expf(dot(head->policy[output], units) + head->policy_bias[output]);
    }
    for (int i = 0; i < n; i++) {
        float wanted = target[outputs[i] % PEGS];
        float error = POLICY_SHARE * (odds[i] / total - wanted);
        if (wanted > 0) loss -= wanted * logf(odds[i] / total);
        grad->policy_bias[outputs[i]] += error;
        add_scaled(grad->policy[outputs[i]], units, error);
        add_scaled(upstream, head->policy[outputs[i]], error);
    }
    return loss;
}

/* Sets `grad`, and adds the value's squared errors and the policy's cross entropy to `losses`. */
void gradient(const Model *model, Model *grad, const Sample *samples, const uint8_t *symmetries,
              int batch, double *losses) {
    memset(grad, 0, sizeof *grad);
    for (int s = 0; s < batch; s++) {
        const Sample *sample = &samples[s];
        int turn = symmetries[s], inputs[MAX_ACTIVE];
        Position p = position_of(image(sample->first, turn), image(sample->second, turn));
        Features features = features_of(&p);
        int n = list_all_inputs(&features, inputs), side = p.balls & 1;
        float sums[WIDTH] = {0}, units[WIDTH], upstream[WIDTH] = {0};
        for (int k = 0; k < n; k++) add_scaled(sums, model->rows[inputs[k]], 1);
        for (int i = 0; i < WIDTH; i++) units[i] = clip(sums[i]);

        const FloatHead *head = &model->heads[side];
        float target[PEGS], total = 0;
        for (int peg = 0; peg < PEGS; peg++) total += sample->policy[peg];
        for (int peg = 0; peg < PEGS; peg++)
            target[lowest(image(BIT(peg), turn))] = sample->policy[peg] / total;
        if (sample->chance >= 0)
            losses[0] += value_loss(head, &grad->heads[side], units, sample->chance, upstream);
        losses[1] += policy_loss(head, &grad->heads[side], units, &p, target, upstream);

        for (int i = 0; i < WIDTH; i++) upstream[i] = sums[i] > 0 && sums[i] < 1 ? upstream[i] : 0;
        for (int k = 0; k < n; k++) add_scaled(grad->rows[inputs[k]], upstream, 1);
    }
}

/* One step of AdamW, which also keeps each weight within its limit. */
void descend(float *restrict model, const float *restrict grad, float *restrict mean,
             float *restrict square, const float *restrict limit, float pace) {
    for (size_t i = 0; i < sizeof(Model) / sizeof(float); i++) {
        mean[i] += 0.1f * (grad[i] - mean[i]);
        square[i] += 0.01f * (grad[i] * grad[i] + 1e-6f - square[i]);
        float weight = model[i] - pace * (mean[i] / sqrtf(square[i]) + DECAY * model[i]);
        model[i] = fmaxf(-limit[i], fminf(limit[i], weight));
    }
}
