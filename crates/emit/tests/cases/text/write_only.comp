#version 450
layout(local_size_x = 1) in;
layout(binding = 0) writeonly buffer Kept { float results[]; };
layout(binding = 1) writeonly buffer ReadAnyway { float totals[]; };

void main() {
    results[0] = 1.0;
    totals[0] += 1.0;
}
